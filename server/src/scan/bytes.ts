// The scanner holds UTF-8 as "byte strings": one character per byte. Making one is a plain copy,
// while searches and patterns still run natively. Only text that somebody asks for is decoded.

/** A stretch of a byte string. A line break, or the string's end, follows it. */
export interface Span {
  readonly bytes: string;
  readonly start: number;
  readonly end: number;
}

/** How much of one record is analysed. */
export const MAX_RECORD_BYTES = 1024 * 1024;

export function spanOf(bytes: string): Span {
  return { bytes, start: 0, end: bytes.length };
}

export function bytesOf(span: Span): string {
  return span.bytes.slice(span.start, span.end);
}

export function decode(bytes: string): string {
  return isAscii(bytes) ? bytes : Buffer.from(bytes, 'latin1').toString();
}

export function encode(text: string): string {
  return isAscii(text) ? text : Buffer.from(text).toString('latin1');
}

function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

/** The columns that these bytes take in an editor. */
export function utf16Width(bytes: string): number {
  return decode(bytes).length;
}

/** The nearest offset at or before this one that does not split a character. */
export function characterStart(bytes: string, offset: number): number {
  for (let start = offset; start >= offset - 3; start -= 1) {
    if ((bytes.charCodeAt(start) & 0xc0) !== 0x80) return start;
  }
  return offset;
}

/** Where a sticky pattern's match at this offset ends, or -1. */
export function matchEnd(pattern: RegExp, bytes: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(bytes) ? pattern.lastIndex : -1;
}

export function startsWith(span: Span, stickyPattern: RegExp): boolean {
  return matchEnd(stickyPattern, span.bytes, span.start) >= 0;
}
