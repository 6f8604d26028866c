// A prefix in a form that the kernel can compare: one line's prefix, in which the digits that vary may be any.
import { MAX_TEXT_BYTES } from '../../kernel/contract';
import { utf16Width, type Span } from './bytes';
import { NO_PREFIX, startBehind, type Prefix } from './prefix';

/** Whatever has this shape has the prefix, but not the other way round. */
export interface PrefixShape {
  readonly prefix: Prefix;
  /** The least and the most that each byte may be, less the digits of the fraction. */
  readonly lowest: string;
  readonly highest: string;
  /** Where a fraction of any length stands, since runtimes trim its zeros. -1 if there is none. */
  readonly fractionOffset: number;
  /** How many bytes it has more than columns. */
  readonly excessBytes: number;
}

export const NO_SHAPE: PrefixShape = Object.freeze({
  prefix: NO_PREFIX,
  lowest: '',
  highest: '',
  fractionOffset: -1,
  excessBytes: 0,
});

const FRACTION = /(?<=\d[.,])\d{1,9}(?=$|[Z+-])/;

export function shapeOfPrefix(prefix: Prefix, line: Span): PrefixShape | undefined {
  const end = startBehind(prefix, line);
  // An empty line may have lost the space that ends its prefix.
  if (end < 0 || end >= line.end || 2 * (end - line.start) > MAX_TEXT_BYTES) return undefined;

  let [lowest, highest, fractionOffset, offset] = ['', '', -1, line.start];
  for (const [partStart, partEnd] of varyingParts(prefix, line)) {
    const literal = line.bytes.slice(offset, partStart);
    let part = line.bytes.slice(partStart, partEnd);
    const fraction = fractionOffset < 0 ? FRACTION.exec(part) : null;
    if (fraction) {
      fractionOffset = lowest.length + literal.length + fraction.index;
      part = part.replace(FRACTION, '');
    }
    lowest += literal + part.replace(/\d/g, '0');
    highest += literal + part.replace(/\d/g, '9');
    offset = partEnd;
  }
  // Where a part that varies comes last, the line's own text decides where it ends.
  const tail = line.bytes.slice(offset, end);
  if (tail === '') return undefined;
  const excessBytes = end - line.start - utf16Width(line.bytes.slice(line.start, end));
  return { prefix, lowest: lowest + tail, highest: highest + tail, fractionOffset, excessBytes };
}

function varyingParts({ pattern }: Prefix, { bytes, start }: Span): (readonly [number, number])[] {
  pattern.lastIndex = start;
  return (
    pattern
      .exec(bytes)
      ?.indices?.slice(1)
      .filter((part) => part !== undefined) ?? []
  );
}
