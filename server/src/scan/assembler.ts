// Joins lines into entries, and hands them on in the order in which they began.
import { lastOf } from '../words/lists';
import { excerpt } from '../words/log-text';
import { bytesOf, decode, type Span } from './bytes';
import type { Clock } from './clock';
import {
  continuePlainly,
  continueWith,
  firstExpectation,
  isIndented,
  startsCrash,
  traceIdOf,
  type Expectation,
} from './continuation';
import type { Content } from './content';
import { Entry, type EntryKind } from './entry';
import { readHeader, type Header } from './header';
import type { QuietRecords } from './skimmer';
import type { ContentSink } from './unwrapper';
import { hintAtYear, learnYearFromTrace } from './year-hints';

export interface EntrySink {
  acceptEntry(entry: Entry): void;
  readonly skimming?: QuietRecords;
}

interface Waiting {
  entry: Entry;
  /** Worked out only if a line without a header follows. */
  expected: Expectation | undefined;
  isOpen: boolean;
}

/** How many later entries may pass an entry of another stream before it counts as finished. */
export const MAX_WAITING = 64;

const SECTION = /^(?:==> (.{1,200}) <==|==== START logs for container (.{1,400}) ====)$/;
const PREAMBLE = /^(?:Log file created at:|-- (?:Logs|Journal) begin)/;

export class Assembler implements ContentSink {
  private readonly waiting: Waiting[] = [];
  private nextOrdinal = 0;
  private section = '';
  private lastTimeMs = NaN;
  private followsBlankLine = false;
  private isEarlierLineDue = false;
  /** The last day whose year a trace has told. */
  private datedMidnightMs = NaN;

  constructor(
    private readonly sink: EntrySink,
    private readonly clock: Clock,
  ) {}

  acceptContent(content: Content): void {
    if (content.messageStart >= 0) this.beginRecord(content, readHeader(content.span));
    else this.acceptHeaderless(content);
  }

  get skimming(): QuietRecords | undefined {
    return this.sink.skimming;
  }

  prepareToSkip(): boolean {
    if (!this.sink.skimming || this.waiting.length > 1) return false;
    // What is quiet depends on who is writing, which the waiting record may tell.
    this.releaseFirst();
    return this.sink.skimming.knowsWriter;
  }

  countSkipped(records: number): void {
    this.nextOrdinal += records;
    this.sink.skimming?.countSkipped(records);
  }

  expectEarlierLine(isExpected: boolean): void {
    this.isEarlierLineDue = isExpected;
  }

  isInsideValue(stream: string): boolean {
    const open = this.openIn(this.qualify(stream));
    return open !== undefined && expectationOf(open) === 'value';
  }

  end(): void {
    while (this.waiting.length > 0) this.releaseFirst();
  }

  /** The bytes that were written may be overwritten after this. */
  keepWaitingText(): void {
    for (const { entry } of this.waiting) entry.keepText();
  }

  expectsBlock(stream: string): boolean {
    const latest = this.latestIn(stream);
    const expected = latest && expectationOf(latest);
    return expected === 'value' || expected === 'trace-line';
  }

  /** Value lines and trace lines say whose they are, so they need no search for wrappers. */
  continueLatest(span: Span, endLine: number, stream: string): boolean {
    const latest = this.latestIn(stream);
    if (!latest) return false;
    const expected = continuePlainly(latest.entry, expectationOf(latest), span);
    if (!expected) return false;
    latest.entry.addLines(bytesOf(span), endLine);
    latest.expected = expected;
    this.followsBlankLine = false;
    return true;
  }

  beginRecord(content: Content, { level, year, month, day, timeOfDayMs, pid }: Header): void {
    const midnightMs = this.clock.enterDay(year, month, day);
    this.lastTimeMs = midnightMs + timeOfDayMs;
    const entry = new Entry('record', content, this.qualify(content.stream), level, this.lastTimeMs, pid);
    if (entry.isTrace && year === undefined && midnightMs !== this.datedMidnightMs) {
      if (learnYearFromTrace(this.clock, bytesOf(content.span))) this.datedMidnightMs = midnightMs;
    }
    this.begin(entry, true);
  }

  private acceptHeaderless(content: Content): void {
    const line = bytesOf(content.span);
    const { followsBlankLine } = this;
    this.followsBlankLine = line.trim() === '';
    if (this.followsBlankLine) return;

    const heading = line.startsWith('==') ? SECTION.exec(line.trimEnd()) : null;
    const section = heading?.[1] ?? heading?.[2];
    if (section !== undefined) {
      for (const waiting of this.waiting) waiting.isOpen = false;
      this.section = excerpt(decode(section), 160);
      return this.beginHeaderless('section', content, false);
    }

    const open = this.findOwner(line, this.qualify(content.stream));
    const expected = open && continueWith(open.entry, expectationOf(open), line);
    if (open && expected) {
      if (expected === 'stack' && followsBlankLine && line.startsWith('goroutine ')) {
        open.entry.addLines('', content.endLine);
      }
      open.entry.addLines(line, content.endLine);
      open.expected = expected;
    } else if (startsCrash(line)) {
      this.beginHeaderless('crash', content, true);
    } else {
      // What follows a foreign line may as well be the foreign writer's.
      if (open?.expected === 'text') open.expected = 'nothing';
      if (PREAMBLE.test(line)) hintAtYear(this.clock, line);
      this.beginHeaderless('text', content, traceIdOf(line) !== undefined);
    }
  }

  /** Some tools put a shorter prefix, or none, on continuation lines. */
  private findOwner(line: string, stream: string): Waiting | undefined {
    const own = this.openIn(stream);
    if (own) return own;
    const mayContinueAny = isIndented(line) || traceIdOf(line) !== undefined;
    return mayContinueAny ? this.waiting.findLast(({ isOpen }) => isOpen) : undefined;
  }

  private beginHeaderless(kind: EntryKind, content: Content, isOpen: boolean): void {
    const level = kind === 'crash' ? 'fatal' : 'info';
    this.begin(new Entry(kind, content, this.qualify(content.stream), level, this.lastTimeMs, 0), isOpen);
  }

  private begin(entry: Entry, isOpen: boolean): void {
    const { waiting } = this;
    const only = waiting.length === 1 && !this.isEarlierLineDue ? waiting[0] : undefined;
    if (isOpen && only?.entry.stream === entry.stream) {
      this.release(only.entry);
      only.entry = entry;
      only.expected = undefined;
      only.isOpen = true;
      return;
    }

    if (waiting.length === 0) return void waiting.push({ entry, expected: undefined, isOpen });
    const previous = isOpen ? this.openIn(entry.stream) : undefined;
    if (previous) previous.isOpen = false;
    // A line that arrived in pieces is known only after the lines between its pieces.
    const position = waiting.findLastIndex((other) => other.entry.line <= entry.line) + 1;
    waiting.splice(position, 0, { entry, expected: undefined, isOpen });
    while (waiting.length > MAX_WAITING || (!this.isEarlierLineDue && waiting[0]?.isOpen === false))
      this.releaseFirst();
  }

  private releaseFirst(): void {
    const first = this.waiting.shift();
    if (first) this.release(first.entry);
  }

  private release(entry: Entry): void {
    entry.ordinal = this.nextOrdinal++;
    this.sink.acceptEntry(entry);
  }

  private latestIn(stream: string): Waiting | undefined {
    const latest = lastOf(this.waiting);
    return latest?.isOpen && latest.entry.stream === this.qualify(stream) ? latest : undefined;
  }

  private openIn(stream: string): Waiting | undefined {
    return this.waiting.findLast(({ entry, isOpen }) => isOpen && entry.stream === stream);
  }

  private qualify(stream: string): string {
    if (this.section === '') return stream;
    return stream === '' ? this.section : `${this.section} ${stream}`;
  }
}

function expectationOf(waiting: Waiting): Expectation {
  return (waiting.expected ??= firstExpectation(waiting.entry));
}
