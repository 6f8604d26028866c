// A long log has the same finding in run after run. A short list names each kind once.
import { groups } from 'd3-array';
import type { Finding } from '../../diagnosis/finding';

/** From a ranked list, the worst of each kind with its repeats. Where all fit, none is folded away. */
export function foldRepeats(findings: readonly Finding[], budget: number): (readonly Finding[])[] {
  if (findings.length <= budget) return findings.map((finding) => [finding]);
  return groups(findings, ({ severity, witness }) => `${severity} ${witness.key}`)
    .slice(0, budget)
    .map(([, alike]) => alike);
}
