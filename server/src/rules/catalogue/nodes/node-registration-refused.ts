import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const nodeRegistrationRefused: Rule = {
  id: 'node-registration-refused',
  title: 'The node may not register under this name',
  meaning: "The kubelet's certificate is for another node name, as after the host was renamed.",
  nextStep: 'Restore the host name, set --hostname-override, or join the node again.',
  headline: ({ quotation }) => {
    const [, own, wanted] = /node "([^"]+)" is not allowed to modify node "([^"]+)"/.exec(quotation) ?? [];
    return `${theNode(wanted)} may not register: its kubelet's certificate is for ${own ?? 'another name'}`;
  },
  sample:
    'E0314 09:00:00.000001       1 kubelet_node_status.go:96] "Unable to register node with API server" err="nodes \\"new\\" is forbidden: node \\"old\\" is not allowed to modify node \\"new\\"" node="new"',
  severity: 'error',
  breaks: ['API access'],
  reads: {
    pattern: /" is not allowed to modify node "|can only access node lease with the same name/,
  },
};
