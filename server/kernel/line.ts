// Where a line ends, and which line was read last.
import { byteAt, CARRIAGE_RETURN, ESCAPE, findControl, LINE_FEED } from './bytes';
import { Field, MIN_FLATTENED_BYTES } from './contract';
import { set } from './fields';

/** An escape after the chunk stops every search, and makes an unfinished line unusual. */
export function endChunk(length: i32): void {
  store<u8>(length, ESCAPE);
}

/** -1 for a line that is long, unfinished, or has an escape or a like control character. */
export function findUsualEnd(lineStart: i32): i32 {
  const end = findControl(lineStart);
  const isLineBreak = byteAt(end) === LINE_FEED || byteAt(end) === CARRIAGE_RETURN;
  return isLineBreak && end - lineStart < MIN_FLATTENED_BYTES ? end : -1;
}

export function standOn(lineStart: i32, start: i32, end: i32): void {
  const isTwoBytes = byteAt(end) === CARRIAGE_RETURN && byteAt(end + 1) === LINE_FEED;
  set(Field.LineStart, lineStart);
  set(Field.TextStart, start);
  set(Field.End, end);
  set(Field.NextLineStart, end + (isTwoBytes ? 2 : 1));
}
