// A CI job's console and the pods that it installed. Times are seconds after 09:00 on 14 March 2025.
import { list } from './cluster.mjs';
import { info, log, newCluster, service } from './logs.mjs';

const instant = (seconds) => new Date(Date.UTC(2025, 2, 14, 9) + seconds * 1000).toISOString();
export const at = (seconds) => instant(seconds).replace('.000', '');
const line = (seconds, text) => `${instant(seconds).replace('T', ' ').replace('Z', '000')} | node | ${text}`;

export const HELM_TIMEOUT =
  'fatal: [node]: FAILED! => {"msg": "Failure when executing Helm command. Exited 1.\\nstderr: Error: context deadline exceeded"}';

export const task = (name, from, to, result = 'changed: [node]') => [
  line(from, `TASK [${name}] ***`),
  line(to, result),
];
export const helm = (role, ...rest) => task(`${role} : Deploy Helm chart`, ...rest);

/** Each time that is left out is that of the step before. Without `ready` or `finished`, it still waits. */
export function timedPod(fullName, steps) {
  const { created, scheduled = created, init, started = init?.[1] ?? scheduled, ready, finished } = steps;
  const [namespace, name] = fullName.split('/');
  const condition = (type, since) => ({
    type,
    status: since === undefined ? 'False' : 'True',
    lastTransitionTime: at(since ?? created),
  });
  const ended = (from, to) => ({ terminated: { exitCode: 0, startedAt: at(from), finishedAt: at(to) } });
  const state = finished ? ended(started, finished) : { running: { startedAt: at(started) } };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      namespace,
      name,
      creationTimestamp: at(created),
      labels: steps.labels,
      ownerReferences: steps.job && [{ kind: 'Job', name: steps.job, controller: true }],
    },
    spec: { containers: [{ name: 'main', image: 'r.example/main:1' }] },
    status: {
      phase: finished ? 'Succeeded' : 'Running',
      conditions: [condition('PodScheduled', scheduled), condition('Ready', ready)],
      initContainerStatuses: init && [{ name: 'init', restartCount: 0, state: ended(...init) }],
      containerStatuses: [
        { name: 'main', image: 'r.example/main:1', ready: ready !== undefined, restartCount: 0, state },
      ],
    },
  };
}

export function podEvent(fullName, seconds, reason, message) {
  const [namespace, name] = fullName.split('/');
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { namespace, name: `${name}.${reason}` },
    involvedObject: { kind: 'Pod', namespace, name },
    type: 'Normal',
    reason,
    message,
    firstTimestamp: at(seconds),
    lastTimestamp: at(seconds),
  };
}

/** The files of a run whose installs take these many seconds each, 5 s apart. The last may fail. */
export function jobRun(installs, { day = 14, result, apiServer = [] } = {}) {
  let now = 5;
  const steps = Object.entries(installs).map(([name, length]) => ({
    name,
    from: (now += 5),
    to: (now += length),
  }));
  const services = steps.map(({ name, from }) => service(from + 1, `${name}/${name}`));
  const records = [newCluster(), services, apiServer, info(now + 5, 'Still here')].flat(Infinity);
  const pods = steps.map(({ name, from, to }) =>
    timedPod(`${name}/${name}-0`, { created: from + 1, ready: to - 1 }),
  );
  const files = {
    'job-output.txt': log(
      steps.map((step) => helm(step.name, step.from, step.to, step === steps.at(-1) ? result : undefined)),
    ),
    'kube-apiserver.log': log(records.sort((a, b) => a.slice(6, 21).localeCompare(b.slice(6, 21)))),
    'pods.json': list(...pods),
  };
  const dd = String(day).padStart(2, '0');
  const onDay = (text) => text.replace(/(?<=2025-03-|^[IWEF]03)14|14(?=-Mar-2025)/gm, dd);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, onDay(text)]));
}
