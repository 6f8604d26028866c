import type { Rule } from '../../rule';
import { capture, theNode } from '../../titles';

export const nodePasswordRejected: Rule = {
  id: 'node-password-rejected',
  title: "A node's password is rejected",
  meaning:
    'k3s and RKE2 keep a password for each node name. Another machine has this name, or the node was reinstalled and lost /etc/rancher/node/password.',
  nextStep: 'Delete the old Node, which deletes its password, or give this machine a name of its own.',
  headline: ({ node }) =>
    `${theNode(node)} cannot join: its node password is rejected, as when another machine has had its name`,
  sample:
    'time="2025-03-14T09:00:00Z" level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate hostname or contents of \'/etc/rancher/node/password\' may not match server node-passwd entry"',
  severity: 'error',
  breaks: ['registration', 'kubelet'],
  reads: {
    pattern: /Node password rejected|unable to verify (?:hash|password) for node /,
    infoStartsWith: ['Waiting to retrieve agent configuration'],
    reason: ({ text }) => capture(text, /(Node password rejected, duplicate hostname)/) ?? text,
  },
};
