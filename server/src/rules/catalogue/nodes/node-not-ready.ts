import { named } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const nodeNotReady: Rule = {
  id: 'node-not-ready',
  title: 'A node is not ready',
  meaning:
    "The node's kubelet has stopped reporting, or reports that it cannot run pods. Its pods leave their Services, and are evicted after five minutes.",
  nextStep:
    "Read the node's conditions, then its kubelet's log. If that log simply ends, the node was shut down or cut off.",
  advice: ({ subject }) => command`kubectl describe node ${subject}`,
  sample:
    'I0314 09:00:00.000001       1 event.go:376] "Event occurred" object="worker-2" kind="Node" type="Normal" reason="NodeNotReady" message="Node worker-2 status is now: NodeNotReady"',
  severity: 'warning',
  course: 'once',
  expected: ['rollout'],
  breaks: ['node readiness'],
  follows: ['kubelet', 'runtime', 'pod network'],
  reads: {
    pattern: /Node \S+ status is now: NodeNotReady/,
    infoStartsWith: ['Event occurred', 'Event(v1.ObjectReference'],
    subject: named('Node', /Node (\S+) status is now/),
  },
};
