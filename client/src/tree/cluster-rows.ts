// The cluster in the tree. A click opens an object, and the buttons open its logs and its story.
import type { EntityList, OverviewCluster, OverviewEntity } from '../../../server/src/protocol';
import type { TreeRow } from './tree-row';

const ICONS: Record<OverviewEntity['health'], string> = {
  unwell: 'error',
  well: 'pass',
  unknown: 'circle-large-outline',
  gone: 'circle-slash',
};
/** More than these would push all else out of sight. */
const MAX_UNFOLDED = 3;

export function clusterRow({ namespaces, nodes }: OverviewCluster): TreeRow {
  const groups = [
    ...namespaces.map(({ name, members }) => ({
      label: name || 'Namespace not known',
      icon: 'symbol-namespace',
      members,
    })),
    ...(nodes.count > 0 ? [{ label: 'Nodes', icon: 'server', members: nodes }] : []),
  ].sort((a, b) => Number(b.members.unwell > 0) - Number(a.members.unwell > 0));
  const unwell = groups.reduce((total, { members }) => total + members.unwell, 0);
  const isUnfolded = unwell > 0 && unwell <= MAX_UNFOLDED;
  return {
    id: 'Cluster',
    label: 'Cluster',
    description: unwell > 0 ? `${unwell} unwell` : 'none known to be unwell',
    isUnfolded: unwell > 0,
    children: () =>
      groups.map(({ label, icon, members }) => ({
        id: `${icon} ${label}`,
        label,
        description: describeList(members),
        icon,
        severity: members.unwell > 0 ? 'error' : undefined,
        isUnfolded: isUnfolded && members.unwell > 0 && members.count <= 2 * MAX_UNFOLDED,
        children: () => entityRows(members),
      })),
  };
}

function describeList({ count, unwell }: EntityList): string {
  return unwell > 0 ? `${unwell} of ${count} unwell` : String(count);
}

function entityRows({ first, count }: EntityList): TreeRow[] {
  const rest = count - first.length;
  return [
    ...first.map(entityRow),
    ...(rest > 0 ? [{ label: `${rest} more`, description: 'are left out' }] : []),
  ];
}

function entityRow({ kind, name, fullName, health, status, object, logs, pods }: OverviewEntity): TreeRow {
  const writers = (kind === 'Pod' ? [{ fullName, logs }] : pods.first).filter((pod) => pod.logs.length > 0);
  const state = health === 'unknown' ? 'state not known' : health;
  return {
    id: `${kind} ${fullName}`,
    label: name,
    description: kind === 'Pod' && status ? status : [kind, status].filter(Boolean).join(' '),
    tooltip: `${kind} ${fullName}: ${[state, status].filter(Boolean).join(', ')}`,
    icon: ICONS[health],
    severity: health === 'unwell' ? 'error' : undefined,
    item: object,
    query:
      writers.length > 0
        ? { pods: writers.map((pod) => pod.fullName) }
        : logs.length > 0
          ? { paths: logs }
          : undefined,
    isEntity: true,
    subjects: [{ kind, name: fullName }],
    children: pods.count > 0 ? () => entityRows(pods) : undefined,
  };
}
