import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const criPluginFailed: Rule = {
  id: 'cri-plugin-failed',
  title: "containerd's CRI plugin did not load",
  meaning:
    'containerd only warns of it and runs on, so its service looks healthy while the kubelet finds no runtime.',
  nextStep: 'Correct what the message names in config.toml, and restart containerd.',
  headline: ({ node, reason }) => [
    `containerd${onNode(node)} runs without its CRI plugin`,
    reason?.replace(/^failed to load plugin\S* ?\S*: /, ''),
  ],
  sample:
    'time="2025-03-14T09:00:00Z" level=warning msg="failed to load plugin io.containerd.grpc.v1.cri" error="invalid plugin config: `mirrors` cannot be set when `config_path` is provided"',
  severity: 'error',
  course: 'once',
  breaks: ['runtime'],
  reads: {
    pattern:
      /^failed to load plugin(?: io\.containerd\.grpc\.v1\.cri|: .{0,200}(?:invalid plugin config|failed to create CRI service|unable to load CRI))/,
  },
};
