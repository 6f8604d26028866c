// The cluster as a tree: namespaces, their workloads and pods, and the nodes. The unwell come first.
import { group, groups, sort } from 'd3-array';
import { isWorkload, type Entity } from '../../cluster/entity';
import { isProblem, victimsOf } from '../../diagnosis/finding';
import { fullNameOf } from '../../facts/subject';
import type { LogModel } from '../../model/log-model';
import type { ApiObject } from '../../objects/kinds';
import type { OverviewCluster, OverviewEntity } from '../../protocol';
import { listedLogs } from '../budgets';
import { cellsOf } from '../objects/columns';
import { spotOf } from './items';

const MAX_IN_LIST = 500;
const HEALTHS: readonly OverviewEntity['health'][] = ['unwell', 'unknown', 'well', 'gone'];

/** Undefined where no object was read and no log says whose it is. */
export function clusterInOverview(model: LogModel): OverviewCluster | undefined {
  const { cluster } = model;
  const logs = group(listedLogs(model), ({ provenance: { namespace, pod, node } }) =>
    pod
      ? cluster.find({ kind: 'Pod', namespace, name: pod })
      : node && cluster.find({ kind: 'Node', namespace: undefined, name: node }),
  );
  const failing = new Set(
    model.findings
      .filter((finding) => isProblem(finding) && finding.ongoing === true)
      .flatMap((finding) =>
        victimsOf(finding).map((victim) =>
          isWorkload(victim) ? cluster.workloadOf(victim) : cluster.podOf(victim),
        ),
      ),
  );
  const isKnown = (entity: Entity): boolean =>
    !!cluster.objectOf(entity) || logs.has(entity) || (failing.has(entity) && model.isBundle);

  function describe(entity: Entity, pods: readonly OverviewEntity[] = []): OverviewEntity {
    const known = cluster.objectOf(entity);
    const stated = cluster.healthOf(entity);
    const isFailing = failing.has(entity) || pods.some(({ health }) => health === 'unwell');
    const isWellByPods = pods.length > 0 && pods.every(({ health }) => health === 'well');
    return {
      kind: entity.kind,
      name: entity.name,
      fullName: fullNameOf(entity),
      health: stated !== 'unknown' ? stated : isFailing ? 'unwell' : isWellByPods ? 'well' : 'unknown',
      status: known && statusOf(known.object),
      object: known && spotOf(model, known.place),
      logs: [...new Set(logs.get(entity)?.map(({ path }) => path))],
      pods: listed(pods),
    };
  }

  const pods = cluster.ofKind('Pod').filter(isKnown);
  const podsByTop = group(pods, (pod) => cluster.workloadOf(pod));
  const workloads = cluster.entities.filter(
    (entity) => isWorkload(entity) && isKnown(entity) && cluster.workloadOf(entity) === entity,
  );
  const tops = [...new Set([...podsByTop.keys(), ...workloads])];
  const namespaces = groups(tops, ({ namespace }) => namespace ?? '').map(([name, own]) => {
    const members = own.map((top) =>
      describe(top, top.kind === 'Pod' ? [] : podsByTop.get(top)?.map((pod) => describe(pod))),
    );
    return { name, members: listed(members) };
  });
  const nodes = listed(
    cluster
      .ofKind('Node')
      .filter(isKnown)
      .map((node) => describe(node)),
  );
  if (namespaces.length + nodes.count === 0) return undefined;
  return {
    nodes,
    namespaces: sort(
      namespaces,
      ({ members }) => members.unwell === 0,
      ({ name }) => name,
    ),
  };
}

function statusOf(object: ApiObject): string | undefined {
  if (!('view' in object)) return undefined;
  const { STATUS, READY } = cellsOf(object);
  return (STATUS ?? READY)?.toString();
}

function listed(entities: readonly OverviewEntity[]): OverviewCluster['nodes'] {
  const inOrder = sort(
    entities,
    ({ health }) => HEALTHS.indexOf(health),
    ({ name }) => name,
  );
  const unwell = entities.filter(({ health }) => health === 'unwell').length;
  return { first: inOrder.slice(0, MAX_IN_LIST), count: entities.length, unwell };
}
