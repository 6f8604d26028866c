// Output that comes with nothing about any pod or node was given for what it says itself, so less evidence will do.
import type { LastError, ProgramOutput, Repeated } from '../../analysis/output/program-output';
import type { Complaint } from '../../facts/complaints/complaint';
import { neighbourError } from '../catalogue/programs/neighbour-error';
import type { Witness } from '../fault';
import { explainText } from '../matching/matching';
import type { Rule } from '../rule';

/** More streams than this were collected, and not pasted. */
const MAX_PASTED_STREAMS = 8;

/** The lines without a header whose words a rule knows, as when a message was copied out of its record or its Event. */
export function fragmentsIn({ repeated }: ProgramOutput): { repeated: Repeated; rule: Rule }[] {
  return repeated.flatMap((one) => {
    const rule = one.complaint.isPlain ? explainText(one.complaint.text) : undefined;
    return rule && rule.severity !== 'info' ? { repeated: one, rule } : [];
  });
}

export function ordinalsOfFragments(outputs: readonly ProgramOutput[]): number[] {
  const fragments = outputs.length > MAX_PASTED_STREAMS ? [] : outputs.flatMap(fragmentsIn);
  return fragments.flatMap(({ repeated }) => [repeated.firstOrdinal, repeated.lastOrdinal]);
}

/** `isKnown`: a rule has read its record. A program that has started logs errors about single requests too. */
export function isWhyItWasPasted(
  error: LastError,
  { readyOrdinal }: ProgramOutput,
  isKnown: boolean,
): boolean {
  if (readyOrdinal !== undefined) return error.failure !== undefined;
  return isKnown || (error.level === 'warning' && error.failure !== undefined) || isTechnical(error);
}

/** Nothing says that the program ended of it, so it is only a warning. */
export function asWarning(witness: Witness, what: string, { reason }: Complaint): Witness {
  const found = { title: `${what}: ${reason}`, reason, severity: 'warning' } as const;
  return witness.rule === neighbourError ? { ...witness, detail: { kind: 'found', found } } : witness;
}

/** Prose speaks of errors too, but seldom beside a colon and a path, an address or a quoted name. */
export function isTechnical({ text, failure }: Complaint): boolean {
  return (
    failure !== 'waiting' &&
    text.includes(': ') &&
    (failure !== undefined || /\w\/\w|\w:\d|["']\S+["']/.test(text))
  );
}
