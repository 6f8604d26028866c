// How reading objects grows with the size of a cluster, in each form.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { MIB, timeReports } from './processes.mjs';

const [FEW, MANY] = [500, 5000];
const ROUNDS = 3;
const STARTED = '2025-03-14T09:00:00Z';

const nameOf = (index) => ({ namespace: `team-${index % 20}`, name: `web-${index}` });

function pod(index) {
  const env = Array.from({ length: 10 }, (_, at) => ({ name: `PEER_${at}`, value: `db-${at}:5432` }));
  const container = { name: 'web', image: 'web:1', env, resources: { requests: { cpu: '100m' } } };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...nameOf(index), uid: `uid-${index}`, labels: { app: `web-${index >> 1}` } },
    spec: { nodeName: `worker-${index % 50}`, containers: [container] },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: STARTED }],
      containerStatuses: [{ name: 'web', ready: true, state: { running: { startedAt: STARTED } } }],
    },
  };
}

function described(index) {
  const { metadata, spec } = pod(index);
  return `Name:        ${metadata.name}
Namespace:   ${metadata.namespace}
Node:        ${spec.nodeName}/192.0.2.1
Start Time:  Fri, 14 Mar 2025 09:00:00 +0000
Status:      Running
Containers:
  web:
    Image:  web:1
    State:  Running
    Ready:  True
    Environment:
${spec.containers[0].env.map(({ name, value }) => `      ${name}:  ${value}`).join('\n')}
Conditions:
  Type   Status
  Ready  True
Events:
  Type    Reason     Age  From               Message
  ----    ------     ---  ----               -------
  Normal  Scheduled  5m   default-scheduler  Successfully assigned ${metadata.name} to ${spec.nodeName}
`;
}

const FORMS = {
  JSON: (indexes) => JSON.stringify({ kind: 'List', items: indexes.map(pod) }, undefined, 4),
  YAML: (indexes) => dump({ kind: 'List', items: indexes.map(pod) }, { noRefs: true }),
  descriptions: (indexes) => indexes.map(described).join('\n\n'),
};

export function writePods(scratch, form, count = MANY) {
  const path = join(scratch, `pods-${count}-${form}.txt`);
  writeFileSync(path, FORMS[form]([...Array(count).keys()]));
  return path;
}

export function measureObjects({ print, scratch }) {
  for (const form of Object.keys(FORMS)) {
    const commands = [FEW, MANY].map((count) => [EXECUTABLE, writePods(scratch, form, count)]);
    const [few, many] = timeReports(commands, ROUNDS);
    print(
      `${MANY} pods as ${form}`,
      `${(many.ms / 1000).toFixed(2)} s, ${Math.round(many.peakBytes / MIB)} MiB; ${(many.ms / few.ms).toFixed(1)} times ${FEW}`,
    );
  }
}
