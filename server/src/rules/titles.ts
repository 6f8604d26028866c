// The words that titles share.
import type { Cluster } from '../cluster/cluster';
import { fullNameOf, type Subject } from '../facts/subject';
import { countOf } from '../text/phrases';
import type { Particulars } from './rule';

export const MAX_TITLE_LENGTH = 140;

/** `Service shop/cart`. A workload of unknown kind has only its name. */
export function titleOf(subject: Subject): string {
  return subject.kind === 'Workload' ? fullNameOf(subject) : `${subject.kind} ${fullNameOf(subject)}`;
}

/** What the reader would edit: a pod's outermost workload, or the pod if it has none. */
export function ownerNameOf(subject: Subject, cluster: Cluster): string {
  return fullNameOf(cluster.workloadOf(cluster.resolve(subject)));
}

/** `Deployment shop/web`, or `Pod shop/web-x2k4p` where the kind of its workload is not known. */
export function ownerTitleOf(pod: Subject, cluster: Cluster): string {
  const workload = cluster.workloadOf(cluster.resolve(pod));
  return titleOf(workload.kind === 'Workload' ? pod : workload);
}

/** The first that fits a title. Each should say less than the one before it. */
export function firstFitting(...titles: [string, ...string[]]): string {
  return titles.find(({ length }) => length <= MAX_TITLE_LENGTH) ?? titles.at(-1) ?? '';
}

export function theNode(node: string | undefined): string {
  return node ? `Node ${node}` : 'The node';
}

export function onNode(node: string | undefined): string {
  return node ? ` on node ${node}` : '';
}

/** `Pod shop/web-0`, or the other words where the record names none. */
export function nameOf(subject: Subject | undefined, otherwise: string): string {
  return subject ? titleOf(subject) : otherwise;
}

/** The first group that matched. */
export function capture(text: string | undefined, pattern: RegExp): string | undefined {
  return pattern
    .exec(text ?? '')
    ?.slice(1)
    .find(Boolean);
}

/** `Container app of pod shop/web-0`, or only the pod where that says as much. */
export function theContainer({ pod, subject = pod, container, cluster }: Particulars): string {
  if (subject?.kind !== 'Pod') return 'A container';
  const hasOthers = cluster.partsOf(cluster.resolve(subject)).length > 1;
  return container && (hasOthers || !subject.name.includes(container))
    ? `Container ${container} of pod ${fullNameOf(subject)}`
    : titleOf(subject);
}

/** The pod that suffers, or how many do. */
export function thePods({ pod, victims }: Particulars): string {
  const pods = victims.filter(({ kind }) => kind === 'Pod');
  return pods.length > 1 ? countOf(pods.length, 'pod') : nameOf(pod ?? pods[0], 'A pod');
}
