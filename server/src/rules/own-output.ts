// The kubelet says that a container failed, and only the container says why.
import type { Cluster } from '../cluster/cluster';
import type { Entity } from '../cluster/entity';
import { failureIn, type Failure } from '../facts/complaints/failure';
import { targetsIn } from '../facts/complaints/targets';
import type { Need } from '../facts/needs';
import type { LastOutput, ObservedFault } from './fault';

/** In these the peer is at fault, and in the others it has answered. */
const NO_ANSWER = new Set<Failure | undefined>([
  'refused',
  'timeout',
  'unresolved',
  'unreachable',
  'reset',
  'waiting',
]);

/** One that has died is quoted whatever it said last, and one that is not ready only if it ends on a complaint. */
export function lastOutputOf(
  entity: Entity,
  breaks: readonly Need[],
  cluster: Cluster,
): LastOutput | undefined {
  const hasDied = breaks.includes('running');
  if (!hasDied && !breaks.includes('readiness')) return undefined;
  const containers = entity.kind === 'Pod' ? cluster.partsOf(entity) : [];
  const failing =
    containers.length > 0 ? containers.filter((one) => cluster.healthOf(one) !== 'well') : [entity];
  const outputs = failing.flatMap((one) => cluster.outputsOf(one));
  const complaint = outputs.findLast(
    ({ lastError }) => lastError && (hasDied || lastError.isAtEnd),
  )?.lastError;
  const quoted = complaint ?? (hasDied ? outputs.at(-1)?.lastLine : undefined);
  return quoted && { place: cluster.placeAt(quoted.ordinal), text: quoted.text, complaint };
}

/** What a program could not reach as it failed. */
export function calledBy(
  { entity, isDeath, quotation }: ObservedFault,
  lastOutput: LastOutput | undefined,
  cluster: Cluster,
): Entity[] {
  const { failure, targets = [] } =
    lastOutput?.complaint ??
    (isDeath ? { failure: failureIn(quotation.text), targets: targetsIn(quotation.text) } : {});
  return NO_ANSWER.has(failure) ? targets.flatMap((target) => cluster.behind(target, entity.namespace)) : [];
}
