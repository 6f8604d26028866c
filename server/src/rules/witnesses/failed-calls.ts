// A complaint that names an address or an object is an edge to it.
import type { Cluster } from '../../cluster/cluster';
import type { Entity } from '../../cluster/entity';
import type { Complaint } from '../../facts/complaints/complaint';
import { isUnanswered, type Failure } from '../../facts/complaints/failure';
import type { Target } from '../../facts/complaints/targets';
import { fullNameOf, type Subject } from '../../facts/subject';
import { callFailing } from '../catalogue/programs/call-failing';
import type { Found } from '../check';
import { command } from '../command';
import { nameServerOf } from '../leads';
import { firstFitting, titleOf } from '../titles';

export interface FailedCall extends Found {
  readonly subject: Subject;
  /** The cluster has an object for it. */
  readonly isInCluster: boolean;
}

const PREDICATES: Partial<Record<Failure, string>> = {
  refused: 'refuses connections',
  timeout: 'does not answer in time',
  unresolved: 'does not resolve',
  unreachable: 'cannot be reached',
  plaintext: 'is called with HTTPS or TLS, but answers in plain text',
  reset: 'closes connections',
  waiting: 'keeps its dependents waiting',
  unauthenticated: "rejects its callers' credentials",
  exhausted: 'takes no more connections',
};
const NEXT_STEPS: Partial<Record<Failure, string>> = {
  unresolved: 'Correct the name, or create the Service. If other names fail too, look at the cluster DNS.',
  waiting: 'See whether it exists under that name, and why it is not ready.',
  plaintext: "Correct the scheme in the caller's address, or turn TLS on at the server.",
  unauthenticated: 'Compare the credentials that the caller is given with those that the server has.',
  exhausted: "Raise the server's limit, or shrink its callers' pools.",
};

/** Undefined unless the complaint says how a call failed, and whom it was to. */
export function failedCallIn(
  { failure, targets, reason }: Complaint,
  caller: Entity,
  cluster: Cluster,
): FailedCall | undefined {
  const predicate = failure && PREDICATES[failure];
  const named = targets.map((target) => ({ target, behind: cluster.behind(target, caller.namespace) }));
  const known = named.find(({ behind: [one] }) => one && cluster.objectOf(one));
  // "Waiting for" is followed by all sorts of words, and a call that timed out may name any object.
  const { target, behind = [] } = known ?? named.find((one) => isSurelyCalled(one.target, failure)) ?? {};
  if (!predicate || !target) return undefined;
  const [callee] = target.type === 'pods' ? [] : behind;
  const isNamed = callee && (known ?? target.type === 'object');
  const subject = isNamed
    ? callee
    : { kind: 'Address', namespace: callee?.namespace, name: addressOf(target) };
  const port = target.type === 'address' && target.port ? ` on port ${target.port}` : '';
  const thing = isNamed ? `${titleOf(callee)}${port}` : addressOf(target);
  return {
    title: firstFitting(`${thing} ${predicate}`),
    reason,
    subject,
    isInCluster: known !== undefined,
    // A wrong address in the caller's own spec breaks its pod's service.
    follows: isUnanswered(failure)
      ? [
          'service',
          ...named.flatMap((one) => one.behind),
          ...(failure === 'unresolved' ? nameServerOf(caller, reason) : []),
          ...(callee?.kind === 'Service' ? (['service proxy'] as const) : []),
        ]
      : [],
    advice: {
      text: NEXT_STEPS[failure] ?? callFailing.nextStep,
      command: callee?.kind === 'Service' ? command`kubectl describe service ${callee}` : undefined,
    },
  };
}

function isSurelyCalled(target: Target, failure: Failure | undefined): boolean {
  if (target.type !== 'address') return failure === 'waiting' || failure === 'unreachable';
  return failure !== 'waiting' || target.port !== undefined || target.host.includes('.');
}

function addressOf(target: Target): string {
  if (target.type === 'object') return fullNameOf({ namespace: undefined, ...target });
  if (target.type === 'address') return target.port ? `${target.host}:${target.port}` : target.host;
  return `A pod with ${Object.entries(target.labels)
    .map((label) => label.join('='))
    .join(',')}`;
}
