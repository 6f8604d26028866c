import { describe, expect, test } from 'vitest';
import { rootsOf } from '../../support/checks.mjs';
import { at, crashing, event, logOf, node, object, pendingPod, pod, waiting } from '../../support/shop.mjs';

describe('a pod without a node', () => {
  const controlPlane = node('cp', {
    spec: { taints: [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }] },
  });
  const REFUSED =
    '0/2 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, ';

  test.each([
    [{ spec: { unschedulable: true } }, {}, 'node worker-1 is cordoned'],
    [
      { spec: { taints: [{ key: 'db', effect: 'NoSchedule' }] } },
      {},
      'node worker-1 has the taint db, which it does not tolerate',
    ],
    [
      {},
      { spec: { nodeSelector: { disk: 'ssd' } } },
      'no node has the labels of its node selector, disk=ssd',
    ],
    [
      {},
      { container: { resources: { requests: { memory: '9Gi' } } } },
      'it requests 9Gi memory, and no node has more than 8Gi',
    ],
  ])('with the worker %j and the pod %j', async (ofNode, ofPod, words) => {
    expect(
      await rootsOf([controlPlane, node('worker-1', ofNode), pendingPod('web', REFUSED, ofPod)]),
    ).toEqual([`error: StatefulSet shop/web cannot be scheduled: ${words}`]);
  });

  test('is not compared with the nodes where the scheduler counted more than are known', async () => {
    const web = pendingPod('web', '0/3 nodes are available: 3 Insufficient cpu.', {
      spec: { nodeSelector: { disk: 'ssd' } },
    });
    expect(await rootsOf([web])).toEqual([
      'error: StatefulSet shop/web cannot be scheduled: there is not enough cpu on 3 nodes',
    ]);
  });

  test("rests on the scheduler's message where the objects show no reason", async () => {
    const web = pendingPod('web', `${REFUSED}1 node(s) didn't match pod anti-affinity rules.`);
    expect(await rootsOf([controlPlane, node('worker-1'), web])).toEqual([
      'error: StatefulSet shop/web cannot be scheduled: its pod anti-affinity rules out 1 node',
    ]);
  });
});

describe('a claim', () => {
  const db = pendingPod('db', '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.', {
    spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] },
  });
  const shared = { storageClassName: '', accessModes: ['ReadWriteOnce'] };
  const claim = (spec) =>
    object('PersistentVolumeClaim', 'data', {
      spec: { ...shared, resources: { requests: { storage: '1Gi' } }, ...spec },
      status: { phase: 'Pending' },
    });
  const volume = (spec, phase = 'Available') =>
    object('PersistentVolume', 'disk', {
      spec: { ...shared, capacity: { storage: '1Gi' }, ...spec },
      status: { phase },
    });
  const lazy = object('StorageClass', 'lazy', {
    provisioner: 'disk.example',
    volumeBindingMode: 'WaitForFirstConsumer',
  });

  test.each([
    [
      claim({ accessModes: ['ReadWriteMany'] }),
      volume(),
      'asks for access mode ReadWriteMany, but volume disk offers ReadWriteOnce',
    ],
    [
      claim(),
      volume({ claimRef: { namespace: 'shop', name: 'old' } }, 'Bound'),
      'finds no free volume: disk is already bound to claim shop/old',
    ],
    [claim({ volumeName: 'gone' }), volume(), 'is not bound: its volume gone does not exist'],
  ])('%# explains its pod', async (pending, disk, words) => {
    expect(await rootsOf([db, pending, disk])).toEqual([`error: Claim shop/data ${words}`]);
  });

  test('needs its storage class', async () => {
    expect(await rootsOf([db, claim({ storageClassName: 'fast' }), lazy])).toEqual([
      'error: Storage class fast does not exist, so claim shop/data is not bound',
    ]);
  });

  test('may wait for its first pod', async () => {
    expect(await rootsOf([claim({ storageClassName: 'lazy' }), lazy])).toEqual([]);
  });
});

describe('a probe', () => {
  const probed = (probes, status) =>
    pod('web', { container: { ports: [{ containerPort: 8080 }], ...probes }, status });
  const killing = (web, message) => [
    web,
    event(web, 'Unhealthy', `Liveness probe failed: ${message}`),
    event(web, 'Killing', 'Container web failed liveness probe, will be restarted'),
  ];
  const refused = (port) => `dial tcp 10.0.0.1:${port}: connect: connection refused`;

  test('on another port kills its container', async () => {
    const web = probed({ livenessProbe: { httpGet: { port: 8081 } } }, crashing(143, 30));
    expect(await rootsOf(killing(web, refused(8081)), logOf('web', ['Listening on port 8080']))).toEqual([
      'error: Liveness probe of shop/web checks port 8081, but the container listens on 8080, so the kubelet kills it',
    ]);
  });

  test('on the right port may come too early', async () => {
    const web = probed(
      { livenessProbe: { httpGet: { port: 8080 }, initialDelaySeconds: 5 } },
      crashing(143, 30),
    );
    expect(await rootsOf(killing(web, refused(8080)))).toEqual([
      'error: Liveness probe of shop/web kills it before it has started: it allows 25 s, with an initial delay of 5 s',
    ]);
  });

  test('is not blamed for a program that waits for its database, or dies by itself', async () => {
    const probe = { livenessProbe: { httpGet: { port: 8081 } } };
    const stuck = logOf('web', Array(3).fill('ERROR dial tcp 192.0.2.1:5432: connect: connection refused'));
    const dying = probed(probe, crashing(1, 25));
    const roots = [
      ...(await rootsOf(killing(probed(probe, crashing(143, 30)), refused(8081)), stuck)),
      ...(await rootsOf(killing(dying, refused(8081)).slice(0, 2))),
    ];
    expect(roots.length).toBeGreaterThanOrEqual(2);
    expect(roots.join()).not.toMatch(/checks port|before it has started/);
  });

  test.each([
    [12, /^error: Pod shop\/web\S* fails its liveness probe: HTTP probe failed with statuscode: 500$/],
    [2, /keeps crashing/],
  ])('that failed %i times explains four restarts only if it can have caused each', async (count, root) => {
    const web = probed({ livenessProbe: { httpGet: { port: 8080 } } }, crashing(2, 30));
    const failure = event(web, 'Unhealthy', 'Liveness probe failed: HTTP probe failed with statuscode: 500');
    expect(await rootsOf([web, { ...failure, count }])).toEqual([expect.stringMatching(root)]);
  });

  test('is not blamed for a container that ran out of memory', async () => {
    const status = crashing(137, 30);
    status.lastState.terminated.reason = 'OOMKilled';
    const web = probed({ livenessProbe: { httpGet: { port: 8080 } } }, status);
    expect(await rootsOf([web])).toEqual([expect.stringContaining('memory')]);
  });

  test('that failed only while its container started has no finding', async () => {
    const web = probed({ livenessProbe: { httpGet: { port: 8081 } } });
    expect(
      await rootsOf([web, event(web, 'Unhealthy', `Liveness probe failed: ${refused(8081)}`, 15)]),
    ).toEqual([]);
  });
});

test('containers in a long back-off still fail of their last error', async () => {
  const apps = ['web', 'cart'];
  const logs = apps.map((app, index) => [
    `pods/shop_${app}-0_c997/${app}/4.log`,
    `${at(300 + index)} stdout F java.sql.SQLException: Too many connections`,
  ]);
  const files = { ...Object.fromEntries(logs), ...logOf('db', ['INFO checkpoint done']) };
  expect(
    await rootsOf(
      apps.map((app) => pod(app, { status: crashing(1) })),
      files,
    ),
  ).toEqual(['error: 2 workloads fail with the same error: java.sql.SQLException: Too many connections']);
});

describe('a container that does not start', () => {
  test.each([
    ['web:1: not found', 'does not exist'],
    ['401 Unauthorized', 'needs credentials: docker.io denied the pull'],
    ['dial tcp: lookup docker.io: no such host', 'cannot be pulled: DNS does not resolve registry docker.io'],
  ])('after %s has an image that %s', async (error, words) => {
    const web = pod('web', { status: waiting('ErrImagePull', `failed to pull image "web:1": ${error}`) });
    expect(await rootsOf([web])).toEqual([`error: Image web:1 of shop/web ${words}`]);
  });

  test('may lack a Secret because the Job that makes it cannot run', async () => {
    const web = pod('web', { status: waiting('CreateContainerConfigError', 'secret "tls" not found') });
    const maker = pod('tls-create', { status: waiting('ErrImagePull', 'not found') });
    maker.metadata.ownerReferences[0].kind = 'Job';
    expect(await rootsOf([web, maker])).toEqual([
      'error: Image tls-create:1 of shop/tls-create does not exist',
    ]);
  });

  test('may still be pulling its image', async () => {
    const web = pod('web', { status: waiting('ContainerCreating') });
    const pulling = event(web, 'Pulling', 'Pulling image "web:1"', 10);
    expect(await rootsOf([web, pulling])).toEqual([
      expect.stringContaining('Image web:1 of shop/web is still being pulled'),
    ]);
  });

  test('does not wait for a ConfigMap that is optional', async () => {
    const mounting = (optional) => [
      object('ConfigMap', 'other'),
      pod('web', {
        spec: { volumes: [{ name: 'flags', configMap: { name: 'flags', optional } }] },
        status: waiting('ContainerCreating'),
      }),
    ];
    expect(await rootsOf(mounting(false))).toEqual([expect.stringContaining('ConfigMap shop/flags')]);
    expect(await rootsOf(mounting(true))).toEqual(['error: Pod shop/web-0 cannot start']);
  });

  test('may lack a key of a ConfigMap, which one that runs no longer needs', async () => {
    const container = {
      env: [{ name: 'MODE', valueFrom: { configMapKeyRef: { name: 'settings', key: 'mode' } } }],
    };
    const settings = object('ConfigMap', 'settings', { data: { other: '' } });
    expect(
      await rootsOf([settings, pod('web', { container, status: waiting('CreateContainerConfigError') })]),
    ).toEqual(['error: ConfigMap shop/settings is missing the key mode, so shop/web cannot start']);
    expect(await rootsOf([settings, pod('web', { container })])).toEqual([]);
  });
});
