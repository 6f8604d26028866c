// `"Sync failed" err="no \"a\"" pod="ns/p" tries=3`
import { findClosingQuote, unescapeGoString } from '../../text/go-strings';

export interface Pair {
  readonly key: string;
  readonly value: string;
}

export interface StructuredMessage {
  readonly text: string;
  readonly pairs: readonly Pair[];
}

const MAX_PAIRS = 200;
const MAX_STRAY_QUOTES = 200;
// Older logr adapters quote their keys.
const KEY = /\s{0,4}(?:"([^"\s]{1,100})"|([^\s="]{1,100}(?: [^\s="]{1,40}){0,3}))=/y;
const NEXT_KEY = /^ {1,4}(?:"[^"\s]{1,100}"|[^\s="]{1,100})=/;
const SPACED_KEY = /^(?: [\w-]{1,40}){2,4}=/;
const VALUE_END = /\n ?>(?= |$)/g;
const FLATTENED_VALUE_END = / >(?= |$)/g;

export function parseStructured(message: string): StructuredMessage | undefined {
  if (message.startsWith('"')) {
    const close = findClosingQuote(message, 0);
    if (close < 0) return undefined;
    if (message[close + 1] === '=') return withQuotedKeys(readPairs(message, 0));
    const pairs = readPairs(message, close + 1);
    const isAllRead = pairs.length > 0 || message.slice(close + 1).trim() === '';
    return isAllRead ? { text: unescapeGoString(message.slice(1, close)), pairs } : undefined;
  }
  const loggerEnd = message.slice(0, 120).search(/ "(?:msg|level)"=/);
  return loggerEnd < 0 ? undefined : withQuotedKeys(readPairs(message, loggerEnd));
}

export function valueOf(pairs: readonly Pair[], key: string): string | undefined {
  return pairs.find((pair) => pair.key === key)?.value;
}

function withQuotedKeys(pairs: Pair[]): StructuredMessage | undefined {
  const text = valueOf(pairs, 'msg');
  return text === undefined ? undefined : { text, pairs: pairs.filter(({ key }) => key !== 'msg') };
}

function readPairs(message: string, start: number): Pair[] {
  const pairs: Pair[] = [];
  for (let offset = start; pairs.length < MAX_PAIRS;) {
    KEY.lastIndex = offset;
    const key = KEY.exec(message);
    if (!key) break;
    const { value, end } = readValue(message, KEY.lastIndex);
    pairs.push({ key: key[1] ?? key[2] ?? '', value });
    offset = end;
  }
  return pairs;
}

interface Value {
  readonly value: string;
  readonly end: number;
}

function readValue(message: string, start: number): Value {
  if (message[start] === '"') return readQuoted(message, start);
  if (/^<\s/.test(message.slice(start, start + 2))) return readMultiLine(message, start + 1);
  return readBare(message, start);
}

/** Pastes lose backslashes, so a quote closes the value only where a key or the end follows. */
function readQuoted(message: string, open: number): Value {
  const first = findClosingQuote(message, open);
  // A key with spaces in it, which klog allows, can follow too.
  let close = first;
  if (!SPACED_KEY.test(message.slice(first + 1, first + 110))) {
    for (let stray = 0; close >= 0 && !isValueEnd(message, close + 1); stray += 1)
      close = stray < MAX_STRAY_QUOTES ? findClosingQuote(message, close) : -1;
  }
  const end = [close, first].find((offset) => offset >= 0) ?? message.length;
  return { value: unescapeGoString(message.slice(open + 1, end)), end: end + 1 };
}

function isValueEnd(message: string, offset: number): boolean {
  const rest = message.slice(offset, offset + 110);
  return /^ *(?:\n|$)/.test(rest) || NEXT_KEY.test(rest);
}

function readMultiLine(message: string, start: number): Value {
  const closer = message.includes('\n', start) ? VALUE_END : FLATTENED_VALUE_END;
  closer.lastIndex = start;
  const close = closer.exec(message);
  const body = message.slice(start, close?.index);
  // The journal turns the indenting tab into spaces.
  const value = body.replace(/\n(?:\t| {1,8})/g, '\n').trim();
  return { value, end: close ? close.index + close[0].length : message.length };
}

/** Numbers, JSON, and Go's own notation, which has bare spaces inside its brackets. */
function readBare(message: string, start: number): Value {
  let depth = 0;
  let end = start;
  // Once one quote has found no partner, no later one will.
  let hasPairedQuotes = true;
  for (; end < message.length; end += 1) {
    const character = message.charAt(end);
    if (character === '"' && hasPairedQuotes) {
      const close = findClosingQuote(message, end);
      hasPairedQuotes = close >= 0;
      end = Math.max(end, close);
    } else if ('[{('.includes(character)) depth += 1;
    else if (']})'.includes(character)) depth -= 1;
    else if (character === '\n') break;
    else if (character === ' ' && depth <= 0 && NEXT_KEY.test(message.slice(end, end + 110))) break;
  }
  return { value: message.slice(start, end).trimEnd(), end };
}
