import { component } from '../../../cluster/entity';
import { containerLog, KUBELET_LOG } from '../../command';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const componentNeverHealthy: Rule = {
  id: 'component-never-healthy',
  title: 'kubeadm waits in vain for the kubelet or the control plane',
  meaning:
    "kubeadm started it, and its health endpoint never answered. Why is in its own log, and not in kubeadm's.",
  nextStep: 'On the node, read why it does not come up.',
  headline: ({ quotation }) =>
    `${awaitedIn(quotation)} is not running or not healthy, so kubeadm waits in vain`,
  advice: ({ quotation }) =>
    awaitedIn(quotation) === 'kubelet' ? KUBELET_LOG : containerLog(awaitedIn(quotation)),
  sample: '[kubelet-check] The kubelet is not healthy after 4m0.000291s',
  severity: 'error',
  role: 'effect',
  course: 'once',
  breaks: ['kubelet'],
  follows: ({ quotation }) => ['kubelet', 'runtime', ...[awaitedIn(quotation.text), 'etcd'].map(component)],
  reads: {
    pattern:
      /^(?:It seems like the kubelet isn't running|The HTTP call equal to .{0,60}:10248\/healthz|(?:The kubelet|The API server|kube-[a-z-]+) is not healthy after )/,
  },
};

function awaitedIn(text: string): string {
  return text.startsWith('The API server')
    ? 'kube-apiserver'
    : (capture(text, /^(kube-[a-z-]+) /) ?? 'kubelet');
}
