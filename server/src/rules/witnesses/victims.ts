import type { Cluster } from '../../cluster/cluster';
import { containerIn, type Entity } from '../../cluster/entity';
import { POD_STEPS } from '../../facts/needs';
import type { Subject } from '../../facts/subject';
import type { Symptom } from '../matching/symptoms';
import type { Rule } from '../rule';

/** A fault of one of these is its own, whoever logs it. Others, such as an address or a kind, only describe a fault. */
const HAS_OWN_FAULTS = new Set([
  'Pod',
  'Node',
  'Workload',
  'Job',
  'PersistentVolumeClaim',
  'Ingress',
  'Webhook',
  'APIService',
]);

/** The object that a record says suffers. Any record may name a pod, so that counts only if the rule is about pods. */
export function victimNamedBy(
  { victim, subject, container }: Symptom,
  { reads, breaks = [] }: Rule,
): Subject | undefined {
  const holdsPodBack = typeof breaks === 'function' || breaks.some((need) => POD_STEPS.includes(need));
  const named = [reads?.victim || holdsPodBack ? victim : undefined, subject].find(
    (one) => one && HAS_OWN_FAULTS.has(one.kind),
  );
  return named?.kind === 'Pod' && container ? containerIn(named, container) : named;
}

export function victimOf(symptom: Symptom, rule: Rule, cluster: Cluster): Entity | undefined {
  const named = victimNamedBy(symptom, rule);
  return named && cluster.resolve(named);
}
