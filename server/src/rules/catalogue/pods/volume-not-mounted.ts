import { named } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const volumeNotMounted: Rule = {
  id: 'volume-not-mounted',
  title: 'A volume could not be mounted',
  meaning: 'A pod waits for a volume that cannot be attached or mounted. The kubelet retries.',
  nextStep:
    "Read the pod's events for the volume, and check that its source exists and that the node has its mount helper.",
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 nestedpendingoperations.go:348] MountVolume.SetUp failed for volume "data" pod "web-0" (UID: "c997") : mount failed: exit status 32',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  expected: ['rollout'],
  retryMs: 2 * MINUTE_MS,
  comesInEpisodes: true,
  breaks: ['volumes'],
  follows: ['volumes', 'start'],
  reads: {
    pattern:
      /(?:Mount|Attach)Volume\.\w+ failed|Multi-Attach error|unmounted volumes=\[|^Unable to (?:attach or )?mount volumes|^Couldn't get (?:configMap|secret) |^Error (?:processing volume|preparing data for projected)|^Mount failed: |^Failed(?:Mount|AttachVolume): /,
    subject: named('Volume', /failed for volume "([^"]+)/),
    reason: ({ text }) => (text.includes('unmounted volumes=[') ? undefined : text),
  },
};
