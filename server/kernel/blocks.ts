// The lines that continue a record: those of a `key=<` value, and the rows of a trace.
import {
  byteAt,
  CLOSING_BRACKET,
  CLOSING_PARENTHESIS,
  copyBytes,
  endOfDigits,
  isSame,
  LINE_FEED,
  SPACE,
  storeAscii,
  TAB,
  VECTOR_BYTES,
} from './bytes';
import { CHUNK_BYTES, Field } from './contract';
import { get, set } from './fields';
import { findUsualEnd, standOn } from './line';
import { startBehindPrefix } from './prefix';

export const BLOCK = i32(memory.data(CHUNK_BYTES + VECTOR_BYTES));

const TRACE = storeAscii('Trace[', memory.data(VECTOR_BYTES));
const TRACE_LENGTH = 6;
const DELETE = 0x7f;

export function isTrace(start: i32): bool {
  return isSame(start, TRACE, TRACE_LENGTH);
}

/** Tabs, and then a visible ASCII character. */
export function isValueLine(start: i32): bool {
  let address = start;
  while (byteAt(address) === TAB) address += 1;
  return address > start && byteAt(address) > SPACE && byteAt(address) < DELETE;
}

/**
 * Copies a continuation line and those like it that follow to `BLOCK`, without their prefixes and with a line
 * feed between them. Returns how many lines that is.
 */
export function readBlock(): i32 {
  const first = get(Field.TextStart);
  let blockEnd = BLOCK - 1;
  let lines = 0;
  do {
    blockEnd = copyBytes(get(Field.TextStart), get(Field.End), blockEnd + 1);
    store<u8>(blockEnd, LINE_FEED);
    lines += 1;
  } while (moveToLineLike(first));
  set(Field.BlockEnd, blockEnd);
  return lines;
}

function moveToLineLike(first: i32): bool {
  const lineStart = get(Field.NextLineStart);
  const start = startBehindPrefix(lineStart);
  if (start < 0 || !(isTrace(first) ? continuesTrace(first, start) : isValueLine(start))) return false;
  const end = findUsualEnd(lineStart);
  if (end > start) standOn(lineStart, start, end);
  return end > start;
}

/** A row that ends in any other way is the last, or has a line break in its fields. */
function continuesTrace(first: i32, start: i32): bool {
  const lastByte = byteAt(get(Field.End) - 1);
  const tagEnd = endOfDigits(first + TRACE_LENGTH) + 2;
  return (
    (lastByte === CLOSING_PARENTHESIS || lastByte === CLOSING_BRACKET) && isSame(start, first, tagEnd - first)
  );
}
