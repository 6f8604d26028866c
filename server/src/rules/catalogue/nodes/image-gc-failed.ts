import { MINUTE_MS } from '../../../text/time';
import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const imageGcFailed: Rule = {
  id: 'image-gc-failed',
  title: 'The image disk is nearly full',
  meaning:
    "The runtime's file system is past the kubelet's high threshold, and removing unused images did not free enough.",
  nextStep: 'Find what else fills that file system, such as logs, or enlarge it.',
  headline: ({ node }) =>
    `${theNode(node)} is nearly out of disk for images, and removing unused ones frees too little`,
  advice: () => 'df -h /var/lib/containerd /var/lib/kubelet',
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1490] "Image garbage collection failed multiple times in a row" err="Failed to garbage collect required amount of images. Attempted to free 2147483648 bytes, but only found 0 bytes eligible to free."',
  severity: 'error',
  retryMs: 5 * MINUTE_MS,
  breaks: ['disk space'],
  reads: {
    pattern:
      /[Ff]ailed to garbage collect required amount of images|Insufficient free disk space on the node's image filesystem/,
  },
};
