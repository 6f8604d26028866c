import { imageOf } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const imagePullFailed: Rule = {
  id: 'image-pull-failed',
  title: 'An image cannot be pulled',
  meaning:
    'A container cannot start: its image could not be pulled, has an invalid name, or is missing from the node while imagePullPolicy is Never.',
  nextStep: "Check the image's full name and tag, the pull secret, and that the node can reach the registry.",
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with ErrImagePull: \\"failed to pull and unpack image \\\\\\"registry.example/web:2\\\\\\": registry.example/web:2: not found\\"" pod="shop/web-0"',
  severity: 'error',
  retryMs: MINUTE_MS,
  breaks: ['image'],
  follows: ({ quotation }) => (quotation.reason ? [] : ['image', 'start']),
  reads: {
    pattern:
      /ErrImagePull|ImagePullBackOff|ErrImageNeverPull|InvalidImageName|ImageInspectError|^(?:PullImage .{0,200}from image service|Pull(?: i|I)mage ".{0,300}") failed|Failed to pull image/,
    subject: imageOf,
    reason: ({ text }) =>
      /Back-off pulling image "[^"]*"+$|(?:with|status is) (?:Init:)?(?:ImagePullBackOff|ErrImagePull)$/.test(
        text,
      )
        ? undefined
        : text,
  },
};
