// Knows a wrapper's prefix again by an example: all but the seconds of its time must be the same.
import { byteAt, COLON, COMMA, endOfDigits, FULL_STOP, isDigit, isSame } from './bytes';

const MAX_FRACTION_DIGITS = 9;

let example = 0;
/** What stands before the seconds, or all of a prefix that has no time. */
let headLength = 0;
let hasSeconds = false;
let tail = 0;
let tailLength = 0;

/** The example stands in the chunk, so each chunk needs its own. */
export function usePrefix(start: i32, end: i32, hasTime: bool): void {
  const seconds = hasTime ? findSeconds(start, end) : end;
  example = start;
  headLength = seconds - start;
  hasSeconds = seconds < end;
  tail = hasSeconds ? endOfSeconds(seconds) : end;
  tailLength = end - tail;
}

/** Where a line's own text begins, or -1 if it has another prefix. */
export function startBehindPrefix(lineStart: i32): i32 {
  if (!isSame(lineStart, example, headLength)) return -1;
  if (!hasSeconds) return lineStart + headLength;
  const timeEnd = endOfSeconds(lineStart + headLength);
  return timeEnd > 0 && isSame(timeEnd, tail, tailLength) ? timeEnd + tailLength : -1;
}

/** The `53` of the first `9:26:53`. Gives `end` if there is none. */
function findSeconds(start: i32, end: i32): i32 {
  for (let address = start + 5; address < end; address += 1) {
    const followsMinutes = byteAt(address - 1) === COLON && endOfDigits(address - 3) === address - 1;
    const followsHours = followsMinutes && byteAt(address - 4) === COLON && isDigit(byteAt(address - 5));
    if (followsHours && endOfSeconds(address) > 0 && endOfSeconds(address) < end) return address;
  }
  return end;
}

/** Behind `53`, `53.589` or `53,589`, or 0 if none of them stands here. */
function endOfSeconds(address: i32): i32 {
  const wholeEnd = endOfDigits(address);
  if (wholeEnd !== address + 2) return 0;
  const mark = byteAt(wholeEnd);
  if ((mark !== FULL_STOP && mark !== COMMA) || !isDigit(byteAt(wholeEnd + 1))) return wholeEnd;
  const end = endOfDigits(wholeEnd + 1);
  return end - (wholeEnd + 1) <= MAX_FRACTION_DIGITS ? end : 0;
}
