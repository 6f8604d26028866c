// The objects of a small shop, as the API gives them, and its programs' logs.
const NAMESPACE = 'shop';

/** So many seconds after nine. */
export const at = (seconds) => new Date(Date.UTC(2026, 2, 14, 9, 0, seconds)).toISOString();
export const NOW = 600;

export function object(kind, name, { labels, metadata, ...rest } = {}) {
  const isClusterWide = /^(?:Node|Namespace|PersistentVolume|StorageClass|APIService)$/.test(kind);
  const namespace = isClusterWide ? undefined : NAMESPACE;
  return { kind, metadata: { name, namespace, uid: `${kind}-${name}`, labels, ...metadata }, ...rest };
}

const RUNNING = { ready: true, restartCount: 0, state: { running: { startedAt: at(0) } } };

/** The only replica of a StatefulSet, unless it is given an `index`. */
export function pod(app, { container, status, spec, index = 0 } = {}) {
  const containerStatus = { name: app, ...RUNNING, ...status };
  return object('Pod', `${app}-${index}`, {
    labels: { app },
    metadata: { ownerReferences: [{ kind: 'StatefulSet', name: app, controller: true }] },
    spec: { nodeName: 'worker-1', containers: [{ name: app, image: `${app}:1`, ...container }], ...spec },
    status: {
      phase: 'Running',
      conditions: [
        { type: 'Ready', status: containerStatus.ready ? 'True' : 'False', lastTransitionTime: at(0) },
      ],
      containerStatuses: [containerStatus],
    },
  });
}

export function pendingPod(app, message, { container, spec, index } = {}) {
  const condition = {
    type: 'PodScheduled',
    status: 'False',
    reason: 'Unschedulable',
    message,
    lastTransitionTime: at(0),
  };
  return {
    ...pod(app, { container, index, spec: { nodeName: undefined, ...spec } }),
    status: { phase: 'Pending', conditions: [condition] },
  };
}

export const waiting = (reason, message) => ({ ready: false, state: { waiting: { reason, message } } });

export const crashing = (exitCode, lifeSeconds = 1) => ({
  ...waiting('CrashLoopBackOff'),
  restartCount: 4,
  lastState: { terminated: { exitCode, startedAt: at(NOW - 10 - lifeSeconds), finishedAt: at(NOW - 10) } },
});

export const serving = (port) => ({ container: { ports: [{ containerPort: port }] } });

export const calling = (variables) => ({
  container: { env: Object.entries(variables).map(([name, value]) => ({ name, value })) },
});

export function service(app, port, { selector = { app }, ...rest } = {}) {
  return object('Service', app, { spec: { selector, ports: [{ port, ...rest }] } });
}

export function deployment(app, { replicas = 1, spec, status = {} } = {}) {
  const template = { metadata: { labels: { app } }, spec: { containers: [{ name: app }], ...spec } };
  return object('Deployment', app, { spec: { replicas, template }, status });
}

export function node(name, { labels, spec, conditions = [] } = {}) {
  const ready = { type: 'Ready', status: 'True', lastHeartbeatTime: at(NOW) };
  return object('Node', name, {
    labels: { 'kubernetes.io/hostname': name, ...labels },
    spec,
    status: { allocatable: { cpu: '4', memory: '8Gi', pods: '110' }, conditions: [...conditions, ready] },
  });
}

export function event({ kind, metadata: { name, namespace } }, reason, message, seconds = NOW) {
  return {
    kind: 'Event',
    metadata: { name: `${name}.${reason}.${message.length}`, namespace },
    involvedObject: { kind, name, namespace },
    type: /^(?:Killing|Pulling|Pulled|ScalingReplicaSet)$/.test(reason) ? 'Normal' : 'Warning',
    reason,
    message,
    count: 5,
    firstTimestamp: at(Math.min(seconds, 10)),
    lastTimestamp: at(seconds),
  };
}

/** The lines end just before the objects were taken. */
export function logOf(app, lines, index = 0) {
  const stamped = lines.map((line, nth) => `${at(NOW - lines.length + nth)} stdout F ${line}\n`);
  return { [`pods/${NAMESPACE}_${app}-${index}_c997/${app}/0.log`]: stamped.join('') };
}

/** A whole list for each kind, so that what is not among them does not exist. */
export function listsOf(objects) {
  const files = {};
  for (const kind of new Set(objects.map((one) => one.kind))) {
    const items = objects.filter((one) => one.kind === kind);
    files[`${kind.toLowerCase()}-list.json`] = JSON.stringify(
      { apiVersion: 'v1', kind: `${kind}List`, items },
      null,
      2,
    );
  }
  return files;
}
