// A log that lost its line breaks, as happens in chat tools, form fields and unquoted shell variables.
import { HEADER_PATTERN } from '../header';
import { MAX_RECORD_LENGTH } from '../line';

/** Whether an offset is inside a `"…"` string or a `key=< … >` value. */
interface Quoting {
  readonly offset: number;
  readonly inside: 'string' | 'value' | undefined;
}

/** The part of a flattened line that has not been cut off yet, which is no more than one record. */
export interface FlattenedLine {
  readonly kind: 'flattened';
  readonly text: string;
  readonly column: number;
  readonly searchedTo: number;
  readonly quoting: Quoting;
  /** The record was too long, and its start has been handed on. */
  readonly isRestOfRecord: boolean;
}

type PieceSink = (text: string, column: number) => void;

const JUDGED_LENGTH = 64 * 1024;
const MIN_FURTHER_HEADERS = 3;
/** More than any header's length, so that a chunk's end never hides part of one. */
const LOOKAHEAD = 512;

const NEXT_RECORD = new RegExp(String.raw` (?:${HEADER_PATTERN}|\{"ts":\d)`, 'g');
const FIRST_HEADER = new RegExp(HEADER_PATTERN);
const QUOTES = /\\.|"|=< | > /g;
const CRASH = / (?<!Observed a )(?:panic|fatal error): /;
const UNQUOTED: Quoting = { offset: 0, inside: undefined };

export const NEW_FLATTENED_LINE: FlattenedLine = {
  kind: 'flattened',
  text: '',
  column: 0,
  searchedTo: 0,
  quoting: UNQUOTED,
  isRestOfRecord: false,
};

export function isFlattened(line: string): boolean {
  const judged = line.slice(0, JUDGED_LENGTH);
  let furtherHeaders = 0;
  let quoting = UNQUOTED;
  for (let match; (match = nextRecord(judged, quoting.offset));) {
    quoting = quotingAt(judged, match.index + 1, quoting);
    if (!quoting.inside && ++furtherHeaders >= MIN_FURTHER_HEADERS) return true;
  }
  return false;
}

/** Hands on each record that more text completes, and returns what is left. */
export function cutRecords(
  line: FlattenedLine,
  more: string,
  isEnd: boolean,
  sink: PieceSink,
): FlattenedLine {
  let { column, searchedTo, quoting, isRestOfRecord } = line;
  let text = line.text + more;
  const cut = (length: number, isWhole: boolean): void => {
    if (!isRestOfRecord) emitRecord(text.slice(0, Math.min(length, MAX_RECORD_LENGTH)), column, sink);
    const taken = isWhole ? length + 1 : length;
    [text, column] = [text.slice(taken), column + taken];
    [searchedTo, quoting, isRestOfRecord] = [0, UNQUOTED, !isWhole];
  };

  const lookahead = isEnd ? 0 : LOOKAHEAD;
  for (let match; (match = nextRecord(text, searchedTo)) && match.index < text.length - lookahead;) {
    searchedTo = match.index + 1;
    const mayBeQuoted = !isRestOfRecord && match.index <= MAX_RECORD_LENGTH && isOlder(match, text);
    if (mayBeQuoted) quoting = quotingAt(text, searchedTo, quoting);
    if (!mayBeQuoted || !quoting.inside) cut(match.index, true);
  }
  searchedTo = Math.max(searchedTo, text.length - lookahead);
  if (isEnd || searchedTo > MAX_RECORD_LENGTH) cut(searchedTo, isEnd);
  return { kind: 'flattened', text, column, searchedTo, quoting, isRestOfRecord };
}

function nextRecord(text: string, from: number): RegExpExecArray | null {
  NEXT_RECORD.lastIndex = from;
  return NEXT_RECORD.exec(text);
}

/** A quoted header is older than the record that quotes it, so one stray quote cannot swallow the rest. */
function isOlder(match: RegExpExecArray, record: string): boolean {
  const own = FIRST_HEADER.exec(record.slice(0, Math.min(match.index, LOOKAHEAD)));
  return own !== null && match[0].slice(2, 22) < own[0].slice(1, 21);
}

function quotingAt(text: string, offset: number, before: Quoting): Quoting {
  let { inside } = before;
  for (const token of text.slice(before.offset, offset).match(QUOTES) ?? []) {
    if (token === '"' && inside !== 'value') inside = inside ? undefined : 'string';
    else if (token === '=< ' && !inside) inside = 'value';
    else if (token === ' > ' && inside === 'value') inside = undefined;
  }
  return { offset, inside };
}

/** A crash has no header, so it stands at the end of the record before it. */
function emitRecord(text: string, column: number, sink: PieceSink): void {
  const stack = text.indexOf(' goroutine ');
  const crash = stack < 0 ? -1 : text.slice(0, stack).search(CRASH);
  if (crash < 0 || quotingAt(text, crash, UNQUOTED).inside) return sink(text, column);
  sink(text.slice(0, crash), column);
  sink(text.slice(crash + 1), column + crash + 1);
}

/** Only a trace's rows and a dump's goroutines show where their lines began. */
export function restoreLines(message: string): string {
  return message.replace(
    message.startsWith('Trace[') ? / (?=Trace\[\d+\]: )/g : / (?=goroutine \d+ \[)/g,
    '\n',
  );
}
