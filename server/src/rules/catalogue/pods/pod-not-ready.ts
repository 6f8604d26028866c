import { stepsUpTo, type Need } from '../../../facts/needs';
import { fullNameOf, podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const podNotReady: Rule = {
  id: 'pod-not-ready',
  title: 'A pod is not ready',
  meaning:
    'When its status was collected, the pod was not ready, so its Services sent it nothing and whatever waits for it went on waiting.',
  nextStep: "Read the pod's events, and the logs of its containers that are not ready.",
  headline({ pod, subject = pod, cluster }) {
    if (!subject) return undefined;
    const lacks = (step: Need): boolean => cluster.stateOf(cluster.resolve(subject), step)?.isMet === false;
    return `Pod ${fullNameOf(subject)} ${lacks('scheduling') ? 'has no node' : lacks('start') ? 'cannot start' : 'is not ready'}`;
  },
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    '{"kind":"Pod","metadata":{"name":"web-0","namespace":"shop"},"status":{"phase":"Running","conditions":[{"type":"Ready","status":"False","reason":"ContainersNotReady"}]}}',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  breaks: ['readiness'],
  follows: [...stepsUpTo('readiness'), 'node readiness', 'kubelet', 'runtime', 'API access', 'served kinds'],
  reads: {
    subject: podOf,
  },
};
