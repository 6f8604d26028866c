import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scannerOfTranscript } from '../../../server/src/objects/reader';
import { provenanceOfSection } from '../../../server/src/sources/layouts/sections';
import { objectsIn, readObjects } from '../../support/objects.mjs';

const PODS = `NAME    READY   STATUS             RESTARTS      AGE
web-0   0/1     CrashLoopBackOff   3 (40s ago)   5m`;
const WEB = {
  kind: 'Pod',
  name: 'web-0',
  ageMs: 300_000,
  summary: { status: 'CrashLoopBackOff', ready: 0, restarts: 3, lastRestartAgeMs: 40_000 },
};
const LOGGED = 'E0314 09:00:00.000001       1 main.go:1] no database';
const UNIT = `× kubelet.service - Kubernetes Kubelet
     Loaded: loaded (/etc/systemd/system/kubelet.service; enabled; vendor preset: enabled)
     Active: failed (Result: exit-code) since Fri 2025-03-14 09:00:00 UTC; 2min 43s ago
   Main PID: 7 (code=exited, status=1/FAILURE)

Mar 14 09:00:00 n1 kubelet[7]: ${LOGGED}`;

/** Each record that is not a heading, with whose log it is. */
function logsIn(text) {
  const logs = [];
  let writer;
  const scanner = scannerOfTranscript(({ kind, stream, line, message }) => {
    if (kind === 'section') writer = provenanceOfSection(stream);
    else logs.push({ ...writer, line, message });
  });
  scanner.write(text);
  scanner.end();
  return logs;
}

test.each([
  '$ ',
  '# ',
  '+ ',
  '> ',
  '❯ ',
  '',
  'ana@laptop:~/shop$ ',
  '[root@cp-1 ~]# ',
  'PS C:\\Users\\ana> ',
  '➜  shop git:(main) ✗ ',
  '\u001b[32mana\u001b[0m$ ',
])('after the prompt "%s", a command says whose output follows', (prompt) => {
  const text = `${prompt}kubectl get po -n shop\n${PODS}\n${prompt}kubectl -n shop logs web-0 -c web --previous\n${LOGGED}\n${prompt}kubectl get po -n ops\n${PODS}\n`;
  expect(objectsIn(text)).toMatchObject([
    { ...WEB, namespace: 'shop' },
    { ...WEB, namespace: 'ops' },
  ]);
  expect(logsIn(text)).toMatchObject([
    { namespace: 'shop', pod: 'web-0', container: 'web', attempt: 0, line: 4, message: 'no database' },
  ]);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a fence and prose', (text) => `It fails:\n\n\`\`\`console\n${text}\n\`\`\`\n\nAny idea?`],
  ['indentation', (text) => text.replace(/^/gm, '    ')],
  ['tabs', (text) => text.replace(/ {2,}/g, '\t')],
  ['single spaces', (text) => text.replace(/ +/g, ' ')],
])('a table is read with %s', (_, paste) => expect(objectsIn(paste(PODS))).toMatchObject([WEB]));

test('a table of all namespaces, and one of several kinds', () => {
  const text = `NAMESPACE   NAME        READY   STATUS    RESTARTS   AGE
shop        pod/web-0   1/1     Running   0          5m

NAMESPACE   NAME                 READY   AGE
ops         statefulset.apps/db  1/2     5m`;
  expect(objectsIn(text)).toMatchObject([
    { kind: 'Pod', namespace: 'shop', name: 'web-0' },
    { kind: 'StatefulSet', namespace: 'ops', name: 'db' },
  ]);
});

test.each([
  [
    'a table',
    'LAST SEEN   TYPE      REASON    OBJECT      MESSAGE\n9s          Warning   BackOff   pod/web-0   Back-off restarting',
    {},
  ],
  ['rows alone', '9s   Warning   BackOff   pod/web-0   Back-off restarting', {}],
  [
    'all namespaces',
    'shop   9s   Warning   BackOff   pod/web-0   Back-off restarting',
    { about: { namespace: 'shop' } },
  ],
  [
    'kubectl events',
    '9s (x4 over 2m)   Warning   BackOff   Pod/web-0   Back-off restarting',
    { count: 4, firstAgeMs: 120_000 },
  ],
  [
    'a wide table',
    '9s   Warning   BackOff   pod/web-0   spec.containers{web}   kubelet, n1   Back-off restarting   2m   4   web-0.182c9e0a1b2c3d4e',
    { about: { container: 'web' }, source: 'kubelet', host: 'n1', count: 4, firstAgeMs: 120_000 },
  ],
  [
    "a description's end",
    '$ kubectl describe pod web-0 | tail -1\n  Warning  BackOff  9s  kubelet  Back-off restarting',
    { source: 'kubelet' },
  ],
])('Events from %s', (_, text, more) => {
  expect(objectsIn(text)).toMatchObject([
    {
      about: { kind: 'Pod', name: 'web-0' },
      reason: 'BackOff',
      message: 'Back-off restarting',
      lastAgeMs: 9000,
    },
  ]);
  expect(objectsIn(text)).toMatchObject([more]);
  expect(logsIn(text)).toEqual([]);
});

test('rows without their description are of the pod that their messages name', () => {
  const text =
    'Normal Scheduled 2m default-scheduler Successfully assigned shop/web-0 to n1\nWarning Failed 9s kubelet No such image';
  expect(objectsIn(text)[1]).toMatchObject({
    about: { kind: 'Pod', namespace: 'shop', name: 'web-0' },
    message: 'No such image',
  });
});

test("a unit's status gives its state, and its journal is its log", () => {
  const text = `$ ssh -p 22 root@worker sudo systemctl status kubelet\n${UNIT}`;
  expect(objectsIn(text)).toMatchObject([
    {
      name: 'worker/kubelet',
      activeState: 'failed',
      result: 'exit-code',
      exitStatus: 1,
      sinceMs: Date.UTC(2025, 2, 14, 9),
      sinceAgeMs: 163_000,
    },
  ]);
  expect(logsIn(text)).toMatchObject([{ node: 'worker', unit: 'kubelet', message: 'no database' }]);
  expect(objectsIn(UNIT)).toMatchObject([{ node: 'n1' }]);
});

test("a release's status, without its notes", () => {
  const text =
    'NAME: db\nNAMESPACE: shop\nSTATUS: failed\nREVISION: 2\nNOTES:\nSTATUS: hidden\npassword: hidden';
  expect(objectsIn(text)).toEqual([
    {
      kind: 'HelmRelease',
      view: 'description',
      namespace: 'shop',
      name: 'db',
      status: 'failed',
      revision: 2,
    },
  ]);
  expect(logsIn(text)).toEqual([]);
});

test("minikube's sections hold containers, nodes and logs", () => {
  const text = `* ==> container status <==
* CONTAINER       IMAGE           CREATED             STATE    NAME   ATTEMPT   POD ID          POD
e36533bbc157f   6e38f40d628db   About an hour ago   Exited   etcd   3         93ee20bea2fe1   etcd-minikube

* ==> describe nodes <==
* Name:  minikube
Unschedulable:  false

* ==> etcd [e36533bbc157] <==
* ${LOGGED}
Name:  no-object`;
  expect(objectsIn(text)).toMatchObject([
    {
      kind: 'RuntimeContainer',
      container: 'etcd',
      pod: 'etcd-minikube',
      state: 'Exited',
      attempt: 3,
      ageMs: 3_600_000,
    },
    { kind: 'Node', name: 'minikube' },
  ]);
  expect(logsIn(text)[0]).toMatchObject({ container: 'etcd', line: 9 });
});

test("a command's error stays in the log, and is nobody's", () => {
  const text = `$ kubectl logs web-0\n${LOGGED}\n$ kubectl get pods\nError from server (Forbidden): pods is forbidden`;
  expect(logsIn(text).map(({ pod, line }) => [pod, line])).toEqual([
    ['web-0', 1],
    [undefined, 3],
  ]);
});

test("a manifest's comment is no command", () => {
  const text = '$ cat web.yaml\nkind: Service\n# kubectl apply -f web.yaml\nmetadata: {name: web}\n';
  expect(objectsIn(text)).toMatchObject([{ kind: 'Service', view: 'manifest', name: 'web' }]);
});

test.each([
  'kubectl get secret db -o jsonpath={.data}\nhidden',
  'kubectl get secret db -o yaml | grep -A1 data\n  a: hidden',
  'kubectl get secret db -o yaml\napiVersion: v1\ndata:\n  a: hidden\nkind: Secret\nmetadata: {name: hidden}',
  'kubectl describe secret db\nName:  hidden\nLabels:  <none>\nType:  Opaque\n\nData\n====\ntoken:  hidden',
  'kubectl describe cm conf\nName:  conf\nLabels:  <none>\n\nData\n====\na:\n----\nerror: hidden',
  'kubectl config view --raw\nusers: hidden',
  'helm get values db\npassword: hidden',
  'cat values.yaml\npassword: hidden',
])('nothing is kept of %j', (text) => {
  expect(JSON.stringify([readObjects('objects', `$ ${text}`).records, logsIn(`$ ${text}`)])).not.toContain(
    'hidden',
  );
});

test('any mix of lines gives records in order, whatever the chunking', () => {
  const lines = [
    ...`${PODS}\n${UNIT}`.split('\n'),
    ...[
      '$ kubectl get all -A',
      '$ kubectl logs a',
      'No resources found in a namespace.',
      '==> describe nodes <==',
      '```',
      '{',
      '}',
    ],
    ...[
      'Name:  a',
      'Containers:',
      '  a:',
      '    State:  Waiting',
      '      Message:  a',
      'Events:',
      'Data',
      'NAME: a',
      'STATUS: failed',
    ],
    ...[
      '  Warning  A  9s  kubelet  a',
      '9s  Normal  A  pod/a  a',
      'kind: Pod',
      'metadata: {name: a}',
      'items:',
      '- kind: Node',
      'items: []',
    ],
  ];
  const property = fc.property(
    fc.array(fc.constantFrom(...lines), { maxLength: 40, size: 'max' }),
    (picked) => {
      const text = picked.join('\n');
      const { records } = readObjects('objects', text);
      for (const numbers of [records, logsIn(text)].map((list) => list.map(({ line }) => line)))
        expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
      expect(readObjects('objects', text, 3).records).toEqual(records);
    },
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) });
});
