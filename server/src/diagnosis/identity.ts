// What a fault and its victim are called in any run of the same job. Baselines and histories match by these.
import type { Cluster } from '../cluster/cluster';
import { containerNameOf, type Entity } from '../cluster/entity';
import { lastingNameOf } from '../facts/generated-names';
import { nodeNamesIn, withoutRunSpecifics } from '../facts/run-specifics';
import { fullNameOf } from '../facts/subject';
import type { Fault } from '../rules/fault';
import { maskCredentials } from '../text/credentials';
import { joinParts } from '../text/phrases';

export interface Identity {
  /** The rule, and what is at fault. */
  readonly key: string;
  /** A workload and its container, a component, or another object. Replicas share it, and it is empty if unknown. */
  readonly victim: string;
  /** Within one run, the victims that work side by side share it. Those of a rollout or of a Job follow one another. */
  readonly replicaGroup: string;
}

export function identifier(faults: readonly Fault[], cluster: Cluster): (fault: Fault) => Identity {
  const nodes = [...faults.flatMap(({ entity }) => cluster.nodeOf(entity) ?? []), ...cluster.ofKind('Node')];
  const nodeNames = nodeNamesIn(nodes.map(({ name }) => name));
  const lasting = (name: string): string => withoutRunSpecifics(maskCredentials(name), nodeNames);
  return (fault) => ({
    key: lastingKeyOf(fault.key, nodeNames),
    victim: lasting(victimNameOf(fault, cluster)),
    replicaGroup: replicaGroupOf(cluster.podOf(fault.entity), cluster),
  });
}

/** It may be given its own result. Where all of a subject varies, the rule stands alone. */
export function lastingKeyOf(key: string, nodeNames: ReadonlySet<string>): string {
  const [rule, ...subject] = key.split('/');
  const lasting = withoutRunSpecifics(maskCredentials(`/${subject.join('/')}`), nodeNames);
  return `${rule}${/^\/#?$/.test(lasting) ? '' : lasting}`;
}

/** How a log was collected decides what its process is called, and whether its pod is known. */
function victimNameOf({ entity, witnesses }: Fault, cluster: Cluster): string {
  const container = containerNameOf(entity);
  const component = witnesses.find(({ run }) => run?.component)?.run?.component;
  if (entity.kind === 'Process') return component ?? '';
  if (component && component === container && entity.namespace === 'kube-system') return component;
  const workload = cluster.workloadOf(entity);
  // Nothing generated the name of a pod that has no owner, unless it has a digit to show for it.
  const isChosen = workload.kind === 'Pod' && !/\d[a-z]*$/.test(workload.name);
  return joinParts([isChosen ? fullNameOf(workload) : lastingNameOf(workload), container], '/');
}

function replicaGroupOf(entity: Entity, cluster: Cluster): string {
  if (entity.kind !== 'Pod') return '';
  const isOfJob = /Job$/.test(cluster.workloadOf(entity).kind) || /-\d{8}-\w{5}$/.test(entity.name);
  return isOfJob ? entity.name : entity.name.replace(/-[^-]+$/, '');
}
