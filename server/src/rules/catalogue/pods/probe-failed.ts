import { sum } from 'd3-array';
import type { Cluster } from '../../../cluster/cluster';
import { containerNameOf } from '../../../cluster/entity';
import { podOf } from '../../../facts/subject';
import { joinParts } from '../../../text/phrases';
import { command } from '../../command';
import type { Observed } from '../../observed';
import type { Rule } from '../../rule';
import { capture, theContainer } from '../../titles';

const RESTARTING_PROBE = /Liveness|Startup|failed (?:liveness|startup) probe/;
/** A container that has exited by itself refuses its probes too. */
const NOBODY_LISTENS = /connection refused|connection reset|EOF/;
const BEFORE_RESULT =
  /^.*?(?:Liveness|Readiness|Startup)(?: probe.*? (?:failed|errored)[^:]*)?:(?: |$)|^Killing: .*/;
/** SIGKILL and SIGTERM */
const KILLED = [137, 143];

export const probeFailed: Rule = {
  id: 'probe-failed',
  title: 'A probe failed',
  meaning:
    "A container's probe failed or could not be run. After failureThreshold failures in a row, a liveness or startup probe stops the container, and a readiness probe takes its pod out of its Services.",
  nextStep: "Read the container's log from when the probe failed.",
  headline(particulars) {
    const { quotation, reason } = particulars;
    const type = capture(quotation, /(Liveness|Readiness|Startup|(?<=failed )\w+(?= probe))/)?.toLowerCase();
    return [
      `${theContainer(particulars)} fails its ${joinParts([type, 'probe'])}`,
      (reason ?? quotation).replace(BEFORE_RESULT, ''),
    ];
  },
  advice: ({ pod, container, quotation, cluster }) => {
    const statuses = (pod && cluster.objectOf(cluster.resolve(pod), 'Pod')?.object.statuses) ?? [];
    // The attempt that failed its probe has been killed.
    const isRestarted = statuses.some(({ name, lastState }) => lastState && name === (container ?? name));
    const logs = command`kubectl logs ${pod} -c ${container}` ?? command`kubectl logs ${pod}`;
    return (
      logs &&
      (isRestarted || (statuses.length === 0 && RESTARTING_PROBE.test(quotation))
        ? `${logs} --previous`
        : logs)
    );
  },
  sample:
    'I0314 09:00:00.000001       1 prober.go:107] "Probe failed" probeType="Readiness" pod="shop/web" containerName="web" probeResult="failure" output="HTTP probe failed with statuscode: 500"',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  expected: ['rollout'],
  breaks: (fault, cluster) => (isKilledByProbe(fault, cluster) ? ['running', 'readiness'] : ['readiness']),
  follows: (fault, cluster) =>
    isKilledByProbe(fault, cluster) ? ['readiness'] : ['readiness', 'running', 'start'],
  reads: {
    pattern:
      /^(?:Probe (?:failed|errored)|Unhealthy: |(?:Liveness|Readiness|Startup) probe for .{1,400} (?:failed|errored))/,
    infoStartsWith: [
      'Probe failed',
      'Probe errored',
      'Liveness probe for ',
      'Readiness probe for ',
      'Startup probe for ',
    ],
    subject: podOf,
    reason: ({ text }) => (text.includes('Readiness') ? undefined : text),
  },
};

/** The kubelet kills a container that keeps failing its liveness or startup probe. */
function isKilledByProbe({ entity, quotation }: Observed, cluster: Cluster): boolean {
  if (!RESTARTING_PROBE.test(quotation.text)) return false;
  const container = containerNameOf(entity);
  const statuses = cluster.objectOf(cluster.podOf(entity), 'Pod')?.object.statuses ?? [];
  const { lastState: exit, restarts = Infinity } =
    statuses.find(({ name, lastState }) => lastState && name === (container ?? name)) ?? {};
  if (exit?.reason === 'OOMKilled') return false;
  const events = cluster.eventsOf(entity).map(({ object }) => object);
  if (events.some(({ message }) => /failed (?:liveness|startup) probe/.test(message))) return true;
  const wasAlive = !NOBODY_LISTENS.test(quotation.text);
  if (!exit) return wasAlive;
  // A program may answer SIGTERM with any code, but each kill takes at least one failed probe.
  const failures = sum(events, ({ message, count = 1 }) => (RESTARTING_PROBE.test(message) ? count : 0));
  return KILLED.includes(exit.exitCode ?? 0) || (wasAlive && failures > restarts);
}
