// The words that the titles of checks share.
import type { Cluster } from '../cluster/cluster';
import { fullNameOf, type Subject } from '../facts/subject';

export const MAX_TITLE_LENGTH = 140;

/** `Service shop/cart`. A workload of unknown kind has only its name. */
export function titleOf(subject: Subject): string {
  return subject.kind === 'Workload' ? fullNameOf(subject) : `${subject.kind} ${fullNameOf(subject)}`;
}

/** What the reader would edit: a pod's outermost workload, or the pod if it has none. */
export function ownerNameOf(subject: Subject, cluster: Cluster): string {
  return fullNameOf(cluster.workloadOf(cluster.resolve(subject)));
}

/** The first that fits a title. Each should say less than the one before it. */
export function firstFitting(...titles: [string, ...string[]]): string {
  return titles.find(({ length }) => length <= MAX_TITLE_LENGTH) ?? titles.at(-1) ?? '';
}
