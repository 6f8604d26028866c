// An export that was pretty-printed, so that each entry spreads over many lines.
import { holdsKlog, readJsonEntry } from './json-entry';
import { isJsonObject, parseJson, toKlogText, type JsonObject } from '../json-record';
import type { Line } from '../line';
import { mend } from './mend';

/** An entry comes with the line that holds its message. */
export type EntrySink = (line: Line, entry?: JsonObject) => void;

export interface PrettyJsonState {
  /** Lines of JSON, which are ordinary text unless an entry turns up among them. */
  held: Line[];
  /** Where in `held` the object begins that may be an entry, or -1. */
  start: number;
  /** The key of the message, once the document has turned out to be an export. */
  key: string | undefined;
}

const START: Readonly<PrettyJsonState> = { held: [], start: -1, key: undefined };
const MAX_HELD_LINES = 2000;

// Ansible puts its result behind "ok: [host] => ".
const DOCUMENT_START = /^(?:\s*\[?[[{]|\S.{0,300} => \{)\s*$/;
const OBJECT_START = /^\s*\[?\{\s*$| => \{\s*$/;
const OBJECT_END = /^\s*\}\]?,?\s*$/;
/** Punctuation, or a member. A string in a list is left to the unwrapper. */
const STRUCTURE = /^\s*(?:[[\]{},]+\s*$|"[^"\\]{0,200}" ?: |[\d.-]+,?$|(?:null|true|false),?$)/;

export class PrettyJson {
  private readonly state: PrettyJsonState;

  constructor(
    private readonly sink: EntrySink,
    saved = START,
  ) {
    this.state = { ...saved, held: [...saved.held] };
  }

  save(): Readonly<PrettyJsonState> {
    return { ...this.state, held: [...this.state.held] };
  }

  acceptLine(line: Line): void {
    const { state } = this;
    const { text } = line;
    const isInside = state.held.length > 0 || state.key !== undefined;
    const last = text[text.length - 1];
    const mayStart = last === '{' || last === '[';
    if (!isInside && !(mayStart && DOCUMENT_START.test(text))) return this.sink(line);
    if (text.trim() === '') return;
    if (!isInside || STRUCTURE.test(text) || DOCUMENT_START.test(text)) return this.hold(line);

    const listed = /^\s+"/.test(text);
    const isOutput = listed && holdsKlog(mend(String(parseJson(text.replace(/,\s*$/, '')))));
    if (listed && !isOutput && state.start >= 0) return this.hold(line);
    // Ansible gives a command's output as one string, and then again as a list of lines.
    if (isOutput) Object.assign(state, { held: [], start: -1, key: 'line' });
    this.release();
    if (!listed) state.key = undefined;
    this.sink(line);
  }

  end(): void {
    this.release();
  }

  private hold(line: Line): void {
    const { state } = this;
    const first = state.held[state.start];
    state.held.push(line);
    if (OBJECT_START.test(line.text)) state.start = state.held.length - 1;
    else if (first && OBJECT_END.test(line.text) && indentOf(line) <= indentOf(first)) this.finishObject();
    if (state.held.length >= MAX_HELD_LINES) this.release();
  }

  private finishObject(): void {
    const { state } = this;
    const lines = state.held.slice(state.start);
    const text = lines.map((line) => line.text).join('');
    const object = parseJson(`{${text.slice(lines[0]?.text.length, text.lastIndexOf('}') + 1)}`);
    state.start = -1;
    // A condition or a container's state has a message too.
    if (!isJsonObject(object) || (state.key === undefined && 'reason' in object && !toKlogText(object)))
      return;
    const key = toKlogText(object) ? 'msg' : readJsonEntry(object, state.key)?.key;
    const line =
      lines.find((own) => own.text.includes(`"${key}"`) && !own.text.includes('"field"')) ?? lines.at(-2);
    if (key === undefined || !line) return;
    Object.assign(state, { held: [], key });
    this.sink(line, object);
  }

  /** What stands between an export's entries is dropped, unless it is an entry that was cut off. */
  private release(): void {
    const { held, start, key } = this.state;
    Object.assign(this.state, { held: [], start: -1 });
    for (const line of key === undefined ? held : start < 0 ? [] : held.slice(start)) this.sink(line);
  }
}

function indentOf({ text }: Line): number {
  return text.search(/\S/);
}
