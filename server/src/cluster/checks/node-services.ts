// The units of systemd that a node cannot do without.
import { group } from 'd3-array';
import type { NodeService } from '../../objects/kinds/node-service';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';

export const RUNTIMES = ['containerd', 'crio', 'docker', 'cri-docker'];
export const KUBELETS = ['kubelet', 'k3s', 'k3s-agent', 'rke2-server', 'rke2-agent'];

/** It should run and does not. A unit that is switched off on purpose, or that another stands in for, is not down. */
export function isDown(service: NodeService, cluster: Cluster): boolean {
  const { unit, node, loadState, activeState, subState, isEnabled } = service;
  const isStopped = activeState === 'inactive' || activeState === 'failed' || subState === 'auto-restart';
  if (!isStopped || loadState === 'not-found') return false;
  const runtime = cluster.inventory
    .get('Node', '', node ?? '')
    ?.object.runtimeVersion?.split(':', 1)[0]
    ?.replace('cri-o', 'crio');
  if (runtime && RUNTIMES.includes(unit)) return unit === runtime;
  const peers = [RUNTIMES, KUBELETS].find((units) => units.includes(unit));
  if (!peers) return activeState !== 'inactive' || isEnabled !== false;
  return !unitsByNode(cluster)
    .get(node)
    ?.some((one) => peers.includes(one.unit) && one.activeState === 'active');
}

const unitsByNode = memoise((cluster: Cluster) =>
  group(
    cluster.inventory.all('NodeService').map(({ object }) => object),
    ({ node }) => node,
  ),
);
