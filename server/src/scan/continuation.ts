// klog marks no continuation lines, and other writers share the stream. This decides what belongs.
import { bytesOf, matchEnd, type Span } from './bytes';
import type { Entry } from './entry';

/** What an entry can still be continued by. */
export type Expectation =
  /** The indented lines of a `key=<` value. */
  | 'value'
  | 'trace-line'
  /** The rest of a trace line whose fields hold a line break. */
  | 'trace-text'
  /** Any line of a printf-style message. */
  | 'text'
  | 'stack'
  /** Only a stack dump. */
  | 'nothing';

const FOREIGN =
  /^(?:\{"|time="|level=|Flag --|\++ |\$ |-- |##\[|Log file created at|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|Trace\[\d+\]:)/;
const CRASH_START = /^(?:panic: |fatal error: |SIG[A-Z]{3,6}: |Error: )/;
const GOROUTINE = /^goroutine \d+ (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[/;
const INDENTED = /^(?:[ \t]|\xc2\xa0)/;
const VALUE_END = /^(?: |\xc2\xa0)?>(?: |$)/;
const TRACE_ID = /^[ \t]*(Trace\[\d+\]:)/;
const OLD_TRACE_STEP = /^Trace\[\d+\]: \[\d/;
/** Info records that carry a stack on purpose, such as a request that was answered with a 500. */
const ANNOUNCES_STACK = /(?:httplog|wrap|panics)\.go:|panic|stack|:$/i;

export function startsCrash(line: string): boolean {
  return CRASH_START.test(line) || GOROUTINE.test(line);
}

export function traceIdOf(line: string): string | undefined {
  return TRACE_ID.exec(line)?.[1];
}

export function isIndented(line: string): boolean {
  return INDENTED.test(line);
}

export function firstExpectation(entry: Entry): Expectation {
  const { span, form, line } = entry.content;
  if (form !== 'text' || line.isFlattened) return 'nothing';
  const firstLine = bytesOf(span).trimEnd();
  if (entry.isTrace) return afterTraceLines(firstLine);
  if (entry.kind === 'crash') return GOROUTINE.test(firstLine) ? 'stack' : 'text';
  if (entry.kind !== 'record') return 'nothing';
  if (firstLine.endsWith('=<')) return 'value';
  return entry.opensWith(/"/y) ? 'nothing' : 'text';
}

/** What the entry expects after this line, or undefined if the line is not part of it. */
export function continueWith(entry: Entry, expected: Expectation, line: string): Expectation | undefined {
  if (expected === 'value') {
    if (VALUE_END.test(line)) return line.trimEnd().endsWith('=<') ? 'value' : 'nothing';
    return INDENTED.test(line) ? 'value' : undefined;
  }
  if (expected === 'trace-line' || expected === 'trace-text') {
    const id = traceIdOf(line);
    const isOwn = id !== undefined && isOwnTag(entry, id);
    const isRestOfLine = expected === 'trace-text' && !FOREIGN.test(line) && !startsCrash(line);
    return isOwn || isRestOfLine ? afterTraceLines(line.trimEnd()) : undefined;
  }
  if (GOROUTINE.test(line)) return expected === 'stack' || ownsStack(entry) ? 'stack' : undefined;
  if (expected === 'nothing' || FOREIGN.test(line)) return undefined;
  // One crash can announce itself more than once before its stacks.
  const isSameCrash = entry.kind === 'crash' && expected === 'text' && !entry.opensWith(/Error: /y);
  return CRASH_START.test(line) && !isSameCrash ? undefined : expected;
}

const VALUE_LINE = /\t+[^\s]/y;
const TRACE_ROW = /Trace\[\d+\]:/y;

/** Like `continueWith`, for the lines that can be nothing else. It judges a block by its first and last. */
export function continuePlainly(entry: Entry, expected: Expectation, span: Span): Expectation | undefined {
  const { bytes, start } = span;
  if (expected === 'value') return matchEnd(VALUE_LINE, bytes, start) < 0 ? undefined : 'value';
  const tagEnd = expected === 'trace-line' ? matchEnd(TRACE_ROW, bytes, start) : -1;
  return tagEnd >= 0 && isOwnTag(entry, bytes.slice(start, tagEnd))
    ? afterTraceLines(bytesOf(span).trimEnd())
    : undefined;
}

function isOwnTag({ content, messageStart }: Entry, tag: string): boolean {
  return content.span.bytes.startsWith(tag, messageStart);
}

/** The last of the lines decides. */
function afterTraceLines(lines: string): Expectation {
  const last = lines.charAt(lines.length - 1);
  if (last === ')' || last === ']' || (last === ':' && lines.endsWith('):'))) return 'trace-line';
  if (lines.endsWith('] END')) return 'nothing';
  return OLD_TRACE_STEP.test(lines.slice(lines.lastIndexOf('\n') + 1)) ? 'trace-line' : 'trace-text';
}

function ownsStack(entry: Entry): boolean {
  if (entry.kind !== 'record') return entry.kind === 'crash';
  return entry.level !== 'info' || ANNOUNCES_STACK.test(bytesOf(entry.content.span).trimEnd());
}
