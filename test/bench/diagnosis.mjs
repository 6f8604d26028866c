// The diagnosis of a whole cluster. All its workloads share one namespace, where a search would cost the most.
import { join } from 'node:path';
import { writeFolder } from '../support/archives.mjs';
import { times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import {
  crashing,
  event,
  listsOf,
  logOf,
  node,
  pendingPod,
  pod,
  service,
  waiting,
} from '../support/shop.mjs';
import { MIB, timeReports } from './processes.mjs';

const ROUNDS = 3;
const REPLICAS = 2;
const PODS_PER_NODE = 50;

/** In letters, since numbers are left out of a finding's key. */
const nameOf = (index) => `app${[...String(index)].map((digit) => 'aeioulmnrs'[digit]).join('')}`;

/** Each gives a pod. One workload in six is well. */
const FATES = [
  (app, options) => pod(app, options),
  (app, options) => pod(app, { ...options, status: crashing(143, 30) }),
  (app, options) => pod(app, { ...options, status: waiting('ErrImagePull', `${app}:1: not found`) }),
  (app, options) =>
    pod(app, { ...options, container: { ...options.container, ports: [{ containerPort: 81 }] } }),
  (app, options) =>
    pod(app, {
      ...options,
      container: { ...options.container, env: [{ name: 'DB_ADDR', value: `${app}x:80` }] },
    }),
  (app, { index }) =>
    pendingPod(app, 'no fit', { index, container: { resources: { requests: { cpu: '5' } } } }),
];

function writeCluster(folder, podCount, linesPerLog) {
  const nodeCount = Math.ceil(podCount / PODS_PER_NODE);
  const objects = times(nodeCount, (index) => node(`worker-${index}`));
  const logs = {};
  for (let count = 0; count < podCount; count += 1) {
    const [workload, index] = [Math.floor(count / REPLICAS), count % REPLICAS];
    const [app, next] = [nameOf(workload), nameOf(workload + 1)];
    const container = {
      ports: [{ containerPort: 80 }],
      env: [{ name: 'NEXT_ADDR', value: `${next}:80` }],
      livenessProbe: { httpGet: { port: 80 } },
    };
    const one = FATES[workload % FATES.length](app, {
      index,
      container,
      spec: { nodeName: `worker-${count % nodeCount}` },
    });
    objects.push(one, event(one, 'Pulled', `Container image "${app}:1" already present on machine`, 5));
    if (index > 0) continue;
    objects.push(service(app, 80));
    const lineAt = (line) =>
      line % 10 === 9
        ? `ERROR dial tcp ${next}:80: connect: connection refused`
        : `INFO served request ${line} in 3 ms`;
    Object.assign(logs, logOf(app, times(linesPerLog, lineAt)));
  }
  return writeFolder(folder, { ...listsOf(objects), ...logs });
}

export function measureDiagnosis({ print, scratch }) {
  const sizes = [
    [50, 500],
    [500, 20],
    [5000, 20],
  ];
  const jobs = sizes.map(([pods, lines]) => [
    EXECUTABLE,
    writeCluster(join(scratch, `cluster-${pods}`), pods, lines),
  ]);
  const [small, few, many] = timeReports(jobs, ROUNDS);
  const cost = ({ ms, peakBytes }) => `${(ms / 1000).toFixed(2)} s, ${Math.round(peakBytes / MIB)} MiB`;
  print('A cluster of 50 pods and 12,500 lines', cost(small));
  print('  5,000 pods, against 500', `${cost(many)}; ${(many.ms / few.ms).toFixed(1)} times`);
}
