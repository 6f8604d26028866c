import { SECOND_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const slowListRepeats: Rule = {
  id: 'slow-list-repeats',
  title: 'A slow list repeats',
  meaning:
    'One client listed the same resource at least three times within about ten minutes, and most of those lists took a second or more. A large list takes memory and time in both the API server and etcd.',
  nextStep: 'Make the client watch instead, or narrow its list with a namespace, a selector or a limit.',
  sample: ['00', '20', '40']
    .map(
      (second) =>
        `I0314 09:00:${second}.000000       1 httplog.go:134] "HTTP" verb="LIST" URI="/api/v1/secrets" latency="2.4s" userAgent="backup-agent/v1.2.0" resp=200`,
    )
    .join('\n'),
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
};
