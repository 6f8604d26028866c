// Tells a complaint's repeats from other complaints. It runs on every one, so it builds no text.
import { findClosingQuote } from '../../text/go-strings';

const MAX_LENGTH = 400;
const ERROR_FIELD = / err(?:or)?=/;
const DOT = '.'.charCodeAt(0);
const HYPHEN = '-'.charCodeAt(0);
const COLON = ':'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const NINE = '9'.charCodeAt(0);
const UPPER_A = 'A'.charCodeAt(0);
const MAX_PORT_DIGITS = 4;

/** A hash of its words and its error's. Of a structured record's fields, only the error counts. */
export function repeatKeyOf(message: string): number {
  const close = message.startsWith('"') ? findClosingQuote(message, 0) : -1;
  if (close < 0) return hashOfWords(message, 0, message.indexOf('\n'), 0);
  const ofText = hashOfWords(message, 0, close, 0);
  const field = message.search(ERROR_FIELD);
  if (field < 0) return ofText;
  const value = message.indexOf('=', field) + 1;
  return hashOfWords(message, value, message[value] === '"' ? findClosingQuote(message, value) : -1, ofText);
}

/** Words with a digit change from one repeat to the next, except for an address, and a port that is no client's. */
function hashOfWords(text: string, start: number, givenEnd: number, seed: number): number {
  const end = Math.min(givenEnd < 0 ? text.length : givenEnd, start + MAX_LENGTH);
  let hash = seed;
  let word = 0;
  let digits = 0;
  let dots = 0;
  let length = 0;
  let mayBePort = false;
  for (let index = start; index <= end; index += 1) {
    const code = index < end ? text.charCodeAt(index) : 0;
    const isDigit = code >= ZERO && code <= NINE;
    if (isDigit || code >= UPPER_A || code === DOT || code === HYPHEN) {
      word = (word * 31 + code) | 0;
      length += 1;
      if (isDigit) digits += 1;
      else if (code === DOT) dots += 1;
      continue;
    }
    const isAddress = dots === 3 && digits + dots === length;
    const isKept: boolean =
      digits === 0 || isAddress || (mayBePort && digits === length && length <= MAX_PORT_DIGITS);
    if (isKept && length > 0) hash = Math.imul(hash ^ word, 0x01000193);
    mayBePort = isKept && length > 0 && code === COLON;
    word = digits = dots = length = 0;
  }
  return hash >> 1;
}
