// What leaves the program is masked here, before it is escaped or laid out: an escape would hide a credential's shape.
import { maskCredentials } from '../text/credentials';
import { createRedactor } from '../text/stand-ins';
import type { LogModel } from './log-model';
import { hostsOf } from './record-source';

export type Mask = (text: string) => string;

export interface MaskOptions {
  /** Also replaces addresses, host names and e-mail addresses. */
  readonly redact?: boolean | undefined;
  /** Plain data. A name that any of its strings shows to be a host's is replaced in every text. */
  readonly related?: unknown;
}

/** One mask gives a value the same stand-in throughout, so an answer uses only one. A live pipe has no model. */
export function maskFor(model: LogModel | undefined, { redact, related }: MaskOptions = {}): Mask {
  if (!redact) return maskCredentials;
  const subjects = model?.findings.flatMap((finding) => finding.subjects) ?? [];
  const texts = subjects.map(subjectClue);
  masked(related, (text) => (texts.push(text), text));
  return createRedactor(model ? hostsOf(model) : [], texts);
}

/** The words that showed a subject to be a host, or an image with its registry, may have been cut away. */
export function subjectClue({ kind, name }: { readonly kind: string; readonly name: string }): string {
  return `${kind.toLowerCase()}=${name}`;
}

/** These fields hold the program's own words, which programs compare. A `finding` leads back into the model. */
const UNMASKED = new Set(['finding', 'severity', 'change', 'counted', 'state']);

/** A copy of plain data, with every string masked. A report repeats most of its strings, and each is masked once. */
export function masked<Value>(value: Value, mask: Mask): Value {
  const done = new Map<string, string>();
  const copyOf = (part: unknown): unknown => {
    if (typeof part === 'string') return done.get(part) ?? done.set(part, mask(part)).get(part);
    if (Array.isArray(part)) return part.map(copyOf);
    if (typeof part !== 'object' || part === null) return part;
    const copy: Record<string, unknown> = { ...part };
    for (const key of Object.keys(copy)) if (!UNMASKED.has(key)) copy[key] = copyOf(copy[key]);
    return copy;
  };
  return copyOf(value) as Value;
}
