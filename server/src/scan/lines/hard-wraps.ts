// A terminal, a mail program or `fold` breaks long lines at a fixed width. This joins them again.
import { max } from 'd3-array';
import { isForeign, startsCrash } from '../continuation';
import { HEADER_PATTERN } from '../header';
import type { Line, LineSink } from '../line';

interface Wrapping {
  readonly width: number;
  /** It breaks lines between words, and not at the last column. */
  readonly keepsWords: boolean;
}

export interface HardWrapsState {
  /** The width shows only over many lines, so they are judged in batches. */
  held: Line[];
  wrapping: Wrapping | undefined;
  /** A line too long for any screen has shown that nothing wraps them. */
  isRuledOut: boolean;
}

const START: Readonly<HardWrapsState> = { held: [], wrapping: undefined, isRuledOut: false };
const BATCH_LINES = 200;
const MIN_WIDTH = 72;
const MAX_WIDTH = 320;
const STARTS_RECORD = new RegExp(String.raw`${HEADER_PATTERN}|Trace\[\d+(?:\[\]|\]):`);

export class HardWraps {
  private readonly state: HardWrapsState;

  constructor(
    private readonly sink: LineSink,
    saved = START,
  ) {
    this.state = { ...saved, held: [...saved.held] };
  }

  save(): Readonly<HardWrapsState> {
    return { ...this.state, held: [...this.state.held] };
  }

  acceptLine(line: Line): void {
    const { state } = this;
    if (state.isRuledOut) return this.sink(line);
    state.isRuledOut = line.text.length > MAX_WIDTH || line.isFlattened;
    // A batch ends before a record, so that it parts no line from its rest.
    const isFull = state.held.length >= BATCH_LINES * (STARTS_RECORD.test(line.text) ? 1 : 2);
    if (isFull || state.isRuledOut) this.end();
    if (state.isRuledOut) this.sink(line);
    else state.held.push(line);
  }

  end(): void {
    const { state } = this;
    const lines = state.held.splice(0);
    const width = max(lines, ({ text }) => text.length) ?? 0;
    const breaks = breaksIn(lines);
    if (width > (state.wrapping?.width ?? 0))
      state.wrapping = state.isRuledOut ? undefined : findWrapping(lines, breaks, width);

    let whole: Line | undefined;
    lines.forEach((line, index) => {
      const [before, { wrapping }] = [lines[index - 1]?.text ?? '', state];
      if (whole && wrapping && breaks.has(index) && isFull(before, line.text, wrapping)) {
        whole = {
          ...whole,
          text: whole.text + gapAfter(before, wrapping) + line.text,
          endNumber: line.number,
        };
        return;
      }
      if (whole) this.sink(whole);
      whole = line;
    });
    if (whole) this.sink(whole);
  }
}

/** The indexes of the lines that could be the rest of a record's line. */
function breaksIn(lines: readonly Line[]): Set<number> {
  const breaks = new Set<number>();
  let start: string | undefined;
  lines.forEach(({ text }, index) => {
    if (STARTS_RECORD.test(text)) start = text;
    else if (start !== undefined && mayBeRest(text, start)) breaks.add(index);
    else start = undefined;
  });
  return breaks;
}

/** A line that begins as the record's did has the same wrapper, and so is a line of its own. */
function mayBeRest(text: string, start: string): boolean {
  const wrapper = start.slice(0, /^\w/.test(start) ? 4 : 1);
  return /^ ?\S/.test(text) && !text.startsWith(wrapper) && !isForeign(text) && !startsCrash(text);
}

function findWrapping(
  lines: readonly Line[],
  breaks: ReadonlySet<number>,
  width: number,
): Wrapping | undefined {
  const pairs = [...breaks].map((index) => [lines[index - 1]?.text ?? '', lines[index]?.text ?? ''] as const);
  const fitting = (keepsWords: boolean): typeof pairs =>
    pairs.filter(([before, rest]) => isFull(before, rest, { width, keepsWords }));
  const keepsWords = fitting(true).length > fitting(false).length;
  const full = fitting(keepsWords);
  // A message of several lines that repeats has full lines too, but its rest is always the same.
  const different = new Set(full.map(([, rest]) => rest.slice(0, 8))).size;
  const breaksQuotation = full.some(([before]) => before.split('"').length % 2 === 0);
  const isEvident =
    different >= (keepsWords ? 3 : 2) - Number(breaksQuotation) && full.length >= 0.75 * pairs.length;
  return isEvident && width >= MIN_WIDTH ? { width, keepsWords } : undefined;
}

/** A copy from a terminal lacks a space that stood in the last column. */
function isFull(line: string, rest: string, { width, keepsWords }: Wrapping): boolean {
  return line.length + 1 + (keepsWords ? rest.search(/ |$/) : 0) >= width && !line.endsWith('=<');
}

function gapAfter(line: string, { width, keepsWords }: Wrapping): string {
  const isInsideWord = line.length === width && !(keepsWords && line.includes(' '));
  return isInsideWord || line.endsWith(' ') ? '' : ' ';
}
