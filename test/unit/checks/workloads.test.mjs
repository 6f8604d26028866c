import { describe, expect, test } from 'vitest';
import { rootsOf } from '../../support/checks.mjs';
import { at, deployment, event, node, object, pod } from '../../support/shop.mjs';

describe('a Deployment without its pod', () => {
  const conditions = [{ type: 'ReplicaFailure', status: 'True' }];
  const containers = [{ name: 'web', resources: { limits: { memory: '2Gi' } } }];
  const web = (spec) =>
    deployment('web', { spec: { containers, ...spec }, status: { replicas: 0, conditions } });
  const account = object('ServiceAccount', 'web');
  const quota = (hard, used) => object('ResourceQuota', 'team', { status: { hard, used } });

  test.each([
    [account, 'Service account shop/webb does not exist, so the API server refuses the pods of web'],
    [
      quota({ memory: '4Gi' }, { memory: '3Gi' }),
      'Quota shop/team refuses the pods of web: it needs 2Gi of memory, with 3Gi of 4Gi in use',
    ],
    [
      quota({ 'limits.cpu': '4' }, {}),
      'Quota shop/team refuses the pods of web: every container must state limits.cpu',
    ],
    [
      object('LimitRange', 'sizes', { spec: { limits: [{ type: 'Container', max: { memory: '1Gi' } }] } }),
      'LimitRange shop/sizes refuses the pods of web: the memory request of 2Gi is above the maximum of 1Gi per Container',
    ],
  ])('is explained by a $kind, without Events', async (other, title) => {
    expect(await rootsOf([web({ serviceAccountName: 'webb' }), other])).toEqual([`error: ${title}`]);
  });

  test('is not explained by a service account that has been created since', async () => {
    const refused = web({ serviceAccountName: 'web' });
    const old = event(
      refused,
      'FailedCreate',
      'error looking up service account shop/web: serviceaccount "web" not found',
      20,
    );
    expect(await rootsOf([refused, account, old, quota({ pods: '3' }, { pods: '3' })])).toEqual([
      'error: Quota shop/team refuses the pods of web: 3 of 3 pods are in use',
    ]);
  });
});

test('a quota that is full has no finding while it refuses nothing', async () => {
  const full = object('ResourceQuota', 'team', { status: { hard: { pods: '1' }, used: { pods: '1' } } });
  expect(await rootsOf([pod('web'), full])).toEqual([]);
});

describe('a node', () => {
  const status = (unit, active, enabled = 'enabled') =>
    `$ ssh worker-1 systemctl status ${unit}\n● ${unit}.service\n     Loaded: loaded (/lib/${unit}.service; ${enabled})\n     Active: ${active} since Sat 2026-03-14 09:08:00 UTC; 2min ago\n`;
  const [UP, DOWN] = ['active (running)', 'inactive (dead)'];

  test('that is not ready follows from its kubelet', async () => {
    const silent = node('worker-1', {
      conditions: [{ type: 'Ready', status: 'Unknown', lastTransitionTime: at(520) }],
    });
    expect(await rootsOf([silent], { 'session.txt': status('kubelet', DOWN) })).toEqual([
      'error: kubelet on node worker-1 is stopped, so no pod starts or is checked there',
    ]);
  });

  test('needs one runtime, and no unit that is switched off', async () => {
    const units = status('containerd', UP) + status('docker', DOWN) + status('kube-proxy', DOWN, 'disabled');
    expect(await rootsOf([], { 'session.txt': units })).toEqual([]);
  });

  test('says what it is short of', async () => {
    expect(
      await rootsOf([node('worker-1', { conditions: [{ type: 'DiskPressure', status: 'True' }] })]),
    ).toEqual(['warning: Node worker-1 is under disk pressure, so it evicts pods and refuses new ones']);
  });
});

test('a rollout whose ReplicaSet is refused fails, though the old pods serve', async () => {
  const message =
    'Failed to create new replica set "web-5d9c": replicasets.apps "web-5d9c" is forbidden: exceeded quota: team, requested: count/replicasets.apps=1, used: count/replicasets.apps=6, limited: count/replicasets.apps=6';
  const conditions = [{ type: 'Progressing', status: 'False', reason: 'ReplicaSetCreateError', message }];
  expect(
    await rootsOf([deployment('web', { status: { replicas: 1, readyReplicas: 1, conditions } })]),
  ).toEqual([expect.stringMatching(/^error: Quota shop\/team refuses .* count\/replicasets.apps/)]);
});

test('pods that pass their own storage limit are a fault of their workload, while it keeps happening', async () => {
  const message = 'Usage of EmptyDir volume "tmp" exceeds the limit "10Mi". ';
  const evicted = (suffix, seconds) =>
    object('Pod', `web-5d9c7b6f4-${suffix}`, {
      metadata: { ownerReferences: [{ kind: 'Deployment', name: 'web' }] },
      status: { phase: 'Failed', reason: 'Evicted', message, startTime: at(seconds) },
    });
  const web = deployment('web', { status: { replicas: 1, readyReplicas: 1 } });
  const errorsAt = async (seconds) =>
    (await rootsOf([web, evicted('x2k4p', seconds - 60), evicted('z7m9q', seconds)])).filter((root) =>
      root.startsWith('error'),
    );
  expect(await errorsAt(500)).toEqual([
    'error: Deployment shop/web keeps being evicted: 2 pods passed their ephemeral storage limit of 10Mi',
  ]);
  expect(await errorsAt(-3000)).toEqual([]);
});

test.each([
  ['containerd', ['error: containerd on node worker-1 is stopped, so no container starts there']],
  ['docker', []],
])('a stopped %s matters only if it is the runtime of its node', async (unit, roots) => {
  const worker = node('worker-1');
  worker.status.nodeInfo = { containerRuntimeVersion: 'containerd://1.7.23' };
  const session = `$ ssh worker-1 systemctl status ${unit}
○ ${unit}.service - Container runtime
     Loaded: loaded (/etc/systemd/system/${unit}.service; enabled)
     Active: inactive (dead) since Sat 2026-03-14 09:00:00 UTC; 10min ago
`;
  expect(await rootsOf([worker], { 'session.txt': session })).toEqual(roots);
});
