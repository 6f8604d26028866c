// The next step for a reader whose cluster is already gone.
import { FAMILIES } from './catalogue';
import type { Rule } from './rule';

const ANY_FAMILY =
  'Read the records around the cited one. Next time, keep "kubectl cluster-info dump -A" and the nodes\' journals.';

const BY_FAMILY: Readonly<Record<string, string>> = {
  harmless: 'Nothing.',
  process:
    'Read what the process logged just before. Next time, keep its manifest or unit file, and its log with --previous.',
  admission:
    "Read the webhook's or the controller's log for this time. Next time, keep the namespace's Events and the webhook configurations.",
  nodes:
    'Read the node\'s kubelet and runtime logs for this time. Next time, keep its whole journal and "kubectl describe node".',
  pods: 'Read the pod\'s Events and its containers\' last output. Next time, keep "kubectl describe pod" and the logs with --previous.',
  scheduling:
    'Compare the pod\'s spec with the nodes. Next time, keep "kubectl describe nodes" and the pod as YAML.',
  storage:
    'Read the claim\'s Events and the provisioner\'s log. Next time, keep "kubectl describe pvc,pv,storageclass -A".',
  services:
    'Compare the cited objects in your chart or manifests. Next time, keep the Services, EndpointSlices and NetworkPolicies as YAML.',
  workloads:
    'Read the workload\'s conditions and Events. Next time, keep "kubectl describe" of it and of its pods.',
  'add-ons':
    "Read the add-on's log for this time. Next time, keep its custom resources as YAML, with their Events.",
  network:
    "Read the network add-on's log for this node. Next time, keep it, the node's journal and /etc/cni/net.d.",
  etcd: "Read etcd's log for this time. Next time, keep every member's, and the disk latency of their hosts.",
  'control-plane':
    "Read the API server's log for this time. Next time, copy /var/log/pods from the control-plane nodes, which needs no API server.",
  installers:
    "Read the whole output of the command. Next time, run it with more verbosity, and keep the node's journal.",
  requests:
    'Group the requests of this time with "kube-klog stats --requests". Next time, keep the audit log too.',
};

const BY_RULE = new Map(
  Object.entries(FAMILIES).flatMap(([family, rules]) => rules.map((rule) => [rule, BY_FAMILY[family]])),
);

export function stepWithoutCluster(rule: Rule): string {
  return rule.withoutCluster ?? BY_RULE.get(rule) ?? ANY_FAMILY;
}
