// Knows a wrapper's prefix by its shape, as `scan/prefix-shape.ts` describes it.
import { endOfDigits, liesBetween, VECTOR_BYTES } from './bytes';
import { MAX_TEXT_BYTES } from './contract';

const MAX_FRACTION_DIGITS = 9;

/** The lowest bytes, and then the highest. */
const bounds = i32(memory.data(MAX_TEXT_BYTES + VECTOR_BYTES));
let length = 0;
let fractionOffset = -1;

export function setPrefix(bothBounds: i32, bothLengths: i32, fractionAt: i32): void {
  memory.copy(bounds, bothBounds, bothLengths);
  length = bothLengths / 2;
  fractionOffset = fractionAt;
}

/** Where a line's own text begins, or -1 if it has another prefix. */
export function startBehindPrefix(lineStart: i32): i32 {
  if (length === 0) return lineStart;
  if (fractionOffset < 0) return endOfPart(lineStart, 0, length);
  const fraction = endOfPart(lineStart, 0, fractionOffset);
  const digits = fraction < 0 ? 0 : endOfDigits(fraction) - fraction;
  return digits >= 1 && digits <= MAX_FRACTION_DIGITS
    ? endOfPart(fraction + digits, fractionOffset, length)
    : -1;
}

/** -1 unless the bytes at an address fit this stretch of the bounds. */
function endOfPart(address: i32, from: i32, to: i32): i32 {
  return liesBetween(address, bounds + from, bounds + length + from, to - from) ? address + to - from : -1;
}
