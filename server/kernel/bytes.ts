// Searches and comparisons that take sixteen bytes at a time, and so read a little past their end.

export const VECTOR_BYTES = 16;

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const ESCAPE = 0x1b;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const CLOSING_PARENTHESIS = 0x29;
export const CLOSING_BRACKET = 0x5d;
const ZERO = 0x30;

export function byteAt(address: i32): i32 {
  return load<u8>(address);
}

export function isDigit(byte: i32): bool {
  return u32(byte - ZERO) <= 9;
}

export function digitAt(address: i32): i32 {
  return byteAt(address) - ZERO;
}

export function twoDigitsAt(address: i32): i32 {
  return digitAt(address) * 10 + digitAt(address + 1);
}

export function endOfDigits(address: i32): i32 {
  while (isDigit(byteAt(address))) address += 1;
  return address;
}

/** The next byte from line feed to escape. There must be one. */
export function findControl(address: i32): i32 {
  let found = controlsAt(address);
  while (found === 0) found = controlsAt((address += 2 * VECTOR_BYTES));
  return address + ctz(found);
}

/** One bit for each of the next 32 bytes. */
function controlsAt(address: i32): i32 {
  const lowest = i8x16.splat(i8(LINE_FEED));
  const range = i8x16.splat(i8(ESCAPE - LINE_FEED));
  const first = i8x16.le_u(i8x16.sub(v128.load(address), lowest), range);
  const second = i8x16.le_u(i8x16.sub(v128.load(address + VECTOR_BYTES), lowest), range);
  return i8x16.bitmask(first) | (i8x16.bitmask(second) << VECTOR_BYTES);
}

/** Gives `end` if there is no such byte before it. */
export function findByte(byte: i32, address: i32, end: i32): i32 {
  const wanted = i8x16.splat(i8(byte));
  for (; address < end; address += VECTOR_BYTES) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(address), wanted));
    if (found !== 0) return min(address + ctz(found), end);
  }
  return end;
}

export function isSame(some: i32, others: i32, length: i32): bool {
  for (let offset = 0; offset < length; offset += VECTOR_BYTES) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(some + offset), v128.load(others + offset)));
    if (differing !== 0) return offset + ctz(differing) >= length;
  }
  return true;
}

/** Also writes a little past the copy's end, which it returns. */
export function copyBytes(start: i32, end: i32, target: i32): i32 {
  for (let offset = 0; offset < end - start; offset += VECTOR_BYTES)
    v128.store(target + offset, v128.load(start + offset));
  return target + end - start;
}

/** Whether each byte lies between the same byte of two bounds. */
export function liesBetween(address: i32, lowest: i32, highest: i32, length: i32): bool {
  for (let offset = 0; offset < length; offset += VECTOR_BYTES) {
    const bytes = v128.load(address + offset);
    const raised = i8x16.max_u(bytes, v128.load(lowest + offset));
    const outside = i8x16.bitmask(i8x16.ne(bytes, i8x16.min_u(raised, v128.load(highest + offset))));
    if (outside !== 0) return offset + ctz(outside) >= length;
  }
  return true;
}

/** Copies a string's characters to memory as bytes, and returns their address. */
export function storeAscii(text: string, address: usize): i32 {
  for (let index = 0; index < text.length; index += 1) store<u8>(address + index, text.charCodeAt(index));
  return i32(address);
}
