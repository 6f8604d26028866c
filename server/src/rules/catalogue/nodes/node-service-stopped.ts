import { isDown, KUBELETS, RUNTIMES } from '../../../cluster/checks/node-services';
import type { Need } from '../../../facts/needs';
import type { NodeService } from '../../../objects/kinds/node-service';
import { joinParts } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';

interface Duty {
  readonly units: readonly string[];
  readonly needs: readonly Need[];
  readonly without: string;
}

const DUTIES: readonly Duty[] = [
  { units: KUBELETS, needs: ['kubelet'], without: 'no pod starts or is checked there' },
  { units: RUNTIMES, needs: ['runtime'], without: 'no container starts there' },
  {
    units: ['kube-proxy'],
    needs: ['service proxy'],
    without: 'its pods cannot reach Services that have changed',
  },
  { units: ['flanneld'], needs: ['pod network'], without: 'its pods cannot reach other nodes' },
  { units: ['kube-scheduler'], needs: [], without: 'it schedules no pods' },
  { units: ['kube-controller-manager'], needs: [], without: 'it creates no pods' },
  { units: ['kube-apiserver'], needs: ['API server'], without: 'it answers no requests' },
  { units: ['etcd'], needs: [], without: 'the API server cannot use it' },
];

export const nodeServiceStopped: Rule = {
  id: 'node-service-stopped',
  title: "A node's service is not running",
  meaning:
    'systemctl shows that the kubelet, the container runtime, kube-proxy or a part of the control plane has stopped or keeps failing.',
  nextStep: 'On the node, read why it stopped, then start it.',
  severity: 'error',
  sample: `$ ssh worker-1 systemctl status kubelet
○ kubelet.service - Kubernetes Kubelet
     Loaded: loaded (/etc/systemd/system/kubelet.service; enabled)
     Active: inactive (dead) since Sat 2026-03-14 09:00:00 UTC; 2min ago`,
  check: checking('NodeService', ({ object: service }, cluster): Found | undefined => {
    const { unit, node, activeState, subState, sinceMs } = service;
    const duty = DUTIES.find(({ units }) => units.includes(unit));
    if (!duty || !isDown(service, cluster)) return undefined;
    return {
      title: `${joinParts([unit, node], ' on node ')} ${stateOf(service)}, so ${duty.without}`,
      reason: `Active: ${joinParts([activeState, subState && `(${subState})`])}`,
      sinceMs,
      breaks: ['service', ...duty.needs],
      // One that fails may do so for lack of what it needs. One that was stopped has no cause here.
      follows:
        activeState === 'inactive'
          ? []
          : [...duty.needs, ...(duty.units === KUBELETS ? (['runtime'] as const) : [])],
      advice: {
        text: nodeServiceStopped.nextStep,
        command: command`journalctl -u ${unit} -n 50; systemctl start ${unit}`,
      },
    };
  }),
};

function stateOf({ activeState, exitStatus, signal }: NodeService): string {
  if (activeState === 'inactive') return 'is stopped';
  return joinParts([
    'is not running',
    signal ? `(killed by ${signal})` : !!exitStatus && `(exit status ${exitStatus})`,
  ]);
}
