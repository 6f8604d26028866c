// The parts of a name that Kubernetes generates, and that are different in the next run.
import { fullNameOf, type Subject } from './subject';

/** Its random strings and template hashes have no vowels, and none of y, 0, 1 and 3. */
const LETTER = '[24-9b-df-hj-np-tvwxz]';
const TEMPLATE_HASH = `-${LETTER}{6,10}`;
/** A CronJob numbers its Jobs by the minute. */
const MINUTE = String.raw`-\d{8}`;
/** `mysql` and `pgsql` only look random. */
const RANDOM = String.raw`-(?!\w\wsql)${LETTER}{5}`;
/** A number after a number is part of an address. */
const ORDINAL = String.raw`(?<!-\d{1,3})-\d{1,4}`;

const OF_REPLICA_SET = new RegExp(`${TEMPLATE_HASH}$`);
const SUFFIXES: Readonly<Record<string, RegExp>> = {
  Pod: new RegExp(`(?:${TEMPLATE_HASH}|${MINUTE})?${RANDOM}$|${ORDINAL}$`),
  ReplicaSet: OF_REPLICA_SET,
  Workload: OF_REPLICA_SET,
  Job: new RegExp(`${MINUTE}$`),
};

/** The name of the workload that it is named after: `web`, for `web-7d9c5b6f4d-x2k4p`. */
export function withoutGeneratedSuffix({ kind, name }: Pick<Subject, 'kind' | 'name'>): string {
  if (kind === 'Container')
    return name.replace(/^[^/]+/, (pod) => withoutGeneratedSuffix({ kind: 'Pod', name: pod }));
  const suffix = SUFFIXES[kind];
  return suffix ? name.replace(suffix, '') : name;
}

/** The same in the next run, and for every replica. Many records leave a Secret's or a ConfigMap's namespace out. */
export function lastingNameOf(subject: Subject): string {
  if (subject.kind === 'Secret' || subject.kind === 'ConfigMap') return subject.name;
  return fullNameOf({ namespace: subject.namespace, name: withoutGeneratedSuffix(subject) });
}
