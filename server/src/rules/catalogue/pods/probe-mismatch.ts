import { failedCallsBy } from '../../../cluster/checks/calls';
import { probeTroublesOf, type ProbeTrouble } from '../../../cluster/checks/probing';
import {
  patienceMs,
  probeMismatch as mismatchOf,
  protocolOf,
  type ProbeMismatch,
} from '../../../cluster/kubernetes/probes';
import { capitalise, listOf } from '../../../text/phrases';
import { SECOND_MS } from '../../../text/time';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { firstFitting, ownerNameOf } from '../../titles';

const REMEDIES: Readonly<Record<ProbeMismatch['problem'], string>> = {
  'port name': 'Give the probe the name or the number of a port of its container.',
  port: 'Point the probe at the port that the container listens on.',
  loopback: "Make the program listen on 0.0.0.0: the kubelet probes the pod's address.",
  protocol:
    'Use the kind of probe that the container can answer: grpc, httpGet with its scheme, or tcpSocket.',
  path: 'Point the probe at a path that the program serves without credentials.',
  command: 'Give the probe a command that is in the image.',
  'too early': 'Add a startupProbe, or raise initialDelaySeconds and failureThreshold.',
  'too late': 'Lower initialDelaySeconds: a readiness probe that fails early does no harm.',
  timeout: 'Raise timeoutSeconds, or find out what slows the container, such as its CPU limit.',
};

export const probeMismatch: Rule = {
  id: 'probe-mismatch',
  title: 'A probe does not fit its container',
  meaning:
    'A probe fails because it asks for another port, protocol or path than the container serves, or gives it too little time. A liveness or startup probe then kills the container, and a readiness probe keeps it out of its Services.',
  nextStep: 'Correct the probe.',
  severity: 'error',
  sample: `kind: Pod
metadata: {name: web, namespace: shop}
spec: {containers: [{name: web, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8081}}}]}
status:
  containerStatuses:
    - name: web
      restartCount: 4
      state: {waiting: {reason: CrashLoopBackOff}}
      lastState: {terminated: {exitCode: 143, startedAt: '2026-03-14T09:00:00Z', finishedAt: '2026-03-14T09:00:30Z'}}`,
  check: checking('Pod', (pod, cluster) =>
    probeTroublesOf(pod, cluster).flatMap((trouble): Found[] => {
      const { entity, probe, offer, events, outcomes, hasKilled, isSeenToFail } = trouble;
      const whole = cluster.entityOf(pod);
      const mismatch = mismatchOf(trouble);
      if (!mismatch) return [];
      // A program that is held up before it serves anything fails every probe, however right.
      const isHeldUp =
        offer.listening.length + offer.probed.length === 0 && failedCallsBy(whole, cluster).length > 0;
      const isGuess =
        mismatch.problem === 'too early' ||
        mismatch.problem === 'timeout' ||
        (mismatch.problem === 'port' && mismatch.basis === 'declares');
      const isStarting = probe.type !== 'readiness' && !hasKilled;
      if (isGuess && (!isSeenToFail || isHeldUp || isStarting || (outcomes.length === 0 && !hasKilled)))
        return [];
      const [event] = events;
      const lead = `${capitalise(probe.type)} probe of ${ownerNameOf(whole, cluster)} ${wordsFor(mismatch, trouble)}`;
      return [
        {
          title: firstFitting(
            hasKilled && mismatch.problem !== 'too early' ? `${lead}, so the kubelet kills it` : lead,
            lead,
          ),
          reason: event?.object.message,
          victim: entity,
          evidence: event && [{ place: event.place, note: 'What the probe met' }],
          sinceMs: event?.object.firstMs,
          breaks: probe.type === 'readiness' ? ['readiness'] : ['running', 'readiness'],
          advice: { text: REMEDIES[mismatch.problem], command: command`kubectl describe pod ${whole}` },
        },
      ];
    }),
  ),
};

function wordsFor(mismatch: ProbeMismatch, { probe }: ProbeTrouble): string {
  const seconds = (ms: number): string => `${ms / SECOND_MS} s`;
  switch (mismatch.problem) {
    case 'port name':
      return `checks port ${probe.port}, but the container has no port of that name`;
    case 'port':
      return `checks port ${probe.port}, but the container ${mismatch.basis} ${listOf(mismatch.offered.map(String))}`;
    case 'loopback':
      return `checks port ${probe.port}, but the container listens only on ${mismatch.host}`;
    case 'protocol':
      return `uses protocol ${protocolOf(probe)} on port ${probe.port}, but the container ${mismatch.protocol ? `speaks ${mismatch.protocol}` : 'does not speak it'}`;
    case 'path':
      return `asks for the path ${probe.path}, but the container answers ${mismatch.status}`;
    case 'command':
      return `runs ${probe.command?.[0] ?? 'a command'}, but the container has no such file`;
    case 'too early':
      return `kills it before it has started: it allows ${seconds(patienceMs(probe))}, with an initial delay of ${seconds(probe.initialDelayMs)}`;
    case 'too late':
      return `has an initial delay of ${seconds(probe.initialDelayMs)}, so the pod is not ready until then`;
    case 'timeout':
      return `has a timeout of ${seconds(probe.timeoutMs)}, but the container takes longer to answer`;
  }
}
