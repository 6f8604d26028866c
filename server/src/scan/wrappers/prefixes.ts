// The prefixes that a log has shown so far. Streams share their shapes, so a line costs the same however many there are.
import { shapeOf, wellKnownLength, type PrefixShape } from './prefix-shape';
import { identityOf, NO_IDENTITY, type Identity } from '../stream-name';

export interface Prefix {
  readonly shape: PrefixShape | undefined;
  readonly length: number;
  readonly identity: Identity;
}

export interface PrefixesState {
  /** The latest first, each with the streams that have had klog behind it. */
  readonly shapes: readonly { readonly shape: PrefixShape; readonly streams: Set<string> }[];
}

const NO_PREFIX: Prefix = { shape: undefined, length: 0, identity: NO_IDENTITY };
const MAX_SHAPES = 32;

export class Prefixes {
  private shapes: PrefixesState['shapes'];

  constructor(saved?: PrefixesState) {
    this.shapes = copyOf(saved?.shapes ?? []);
  }

  save(): PrefixesState {
    return { shapes: copyOf(this.shapes) };
  }

  /**
   * A prefix with klog behind it, or else the longest that names a known stream. A shape alone proves
   * nothing: two words and a space begin any sentence.
   */
  find(line: string, isKlog: (text: string, identity: Identity) => boolean): Prefix {
    let best = NO_PREFIX;
    for (const { shape, streams } of this.shapes) {
      const prefix = match(shape, line);
      if (!prefix) continue;
      if (isKlog(line.slice(prefix.length), prefix.identity)) {
        streams.add(prefix.identity.stream);
        return prefix;
      }
      if (prefix.length <= best.length) continue;
      if (streams.has(prefix.identity.stream) || prefix.length === wellKnownLength(line)) best = prefix;
    }
    const length = best === NO_PREFIX ? wellKnownLength(line) : 0;
    return length > 0 ? this.learn(line.slice(0, length)) : best;
  }

  learn(text: string): Prefix {
    const fresh = shapeOf(text);
    const known = this.shapes.find(({ shape }) => shape.pattern.source === fresh.pattern.source);
    const learnt = known ?? { shape: fresh, streams: new Set<string>() };
    this.shapes = [learnt, ...this.shapes.filter((other) => other !== known).slice(0, MAX_SHAPES - 1)];
    const identity = match(learnt.shape, text)?.identity ?? NO_IDENTITY;
    learnt.streams.add(identity.stream);
    return { shape: learnt.shape, length: text.length, identity };
  }
}

function match(shape: PrefixShape, line: string): Prefix | undefined {
  shape.pattern.lastIndex = 0;
  const found = shape.pattern.exec(line);
  if (!found) return undefined;
  let words = found[1] ?? '';
  for (let index = 2; index < found.length; index += 1) words += ` ${found[index]}`;
  return { shape, length: found[0].length, identity: identityOf(words) };
}

function copyOf(shapes: PrefixesState['shapes']): PrefixesState['shapes'] {
  return shapes.map(({ shape, streams }) => ({ shape, streams: new Set(streams) }));
}
