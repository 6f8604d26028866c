import { MINUTE_MS } from '../../../text/time';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const imageStoreDamaged: Rule = {
  id: 'image-store-damaged',
  title: "An image is damaged in the node's store",
  meaning:
    'The runtime lists the image, and one of its layers or snapshots is gone, as after a crash or a clean-up by hand.',
  nextStep: 'Remove the image from this node with "crictl rmi", so that it is pulled again.',
  headline: ({ node, reason }) => [`An image${onNode(node)} has lost a layer`, reason],
  sample:
    'E0314 09:00:00.000001       1 log.go:32] "CreateContainer in sandbox from runtime service failed" err="rpc error: code = NotFound desc = failed to create containerd container: error unpacking image: content digest sha256:3d4e5f: not found"',
  severity: 'error',
  retryMs: MINUTE_MS,
  breaks: ['start'],
  reads: {
    pattern:
      /(?:failed to create containerd container|error unpacking image).{0,600}(?:content digest \S+ not found|blob not found|(?:missing parent|parent snapshot).{0,200}not found)|: layer not known/,
  },
};
