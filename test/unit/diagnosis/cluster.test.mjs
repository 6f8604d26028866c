import { describe, expect, test } from 'vitest';
import { lastingNameOf } from '../../../server/src/facts/generated-names';
import { clusterOf, named, object, ownedBy, pod } from '../../support/diagnosis.mjs';

const ids = (entities) => entities.map(({ id }) => id);

describe('names', () => {
  test('a name without a namespace is its only namesake', () => {
    const cluster = clusterOf([pod('shop/web-0', 'well')]);
    expect(cluster.resolve(named('Pod/web-0'))).toBe(cluster.resolve(named('Pod/shop/web-0')));
  });

  test('namesakes in other namespaces, or of other kinds, stay apart', () => {
    const cluster = clusterOf([
      pod('shop/web', 'well'),
      pod('test/web', 'crashing'),
      object('Service/shop/web'),
    ]);
    expect(cluster.find(named('Pod/web'))).toBeUndefined();
    const healths = ['Pod/shop/web', 'Pod/test/web', 'Service/shop/web'].map((id) =>
      cluster.healthOf(cluster.find(named(id))),
    );
    expect(healths).toEqual(['well', 'unwell', 'unknown']);
  });

  test.each([
    ['Pod/shop/web-7d9c5b6f4d-x2k4p', 'shop/web'],
    ['Pod/shop/sync-29012345-x2k4p', 'shop/sync'],
    ['Pod/os/ovn-nbctl-0', 'os/ovn-nbctl'],
    ['Pod/shop/my-mysql', 'shop/my-mysql'],
    ['Container/shop/web-7d9c5b6f4d-x2k4p/app', 'shop/web/app'],
    ['Job/shop/sync-29012345', 'shop/sync'],
  ])('%s is %s in every run', (id, lasting) => {
    expect(lastingNameOf(named(id))).toBe(lasting);
  });
});

describe('edges', () => {
  test('owners lead from a container to its Deployment', () => {
    const cluster = clusterOf([
      object('Deployment/shop/web'),
      object('ReplicaSet/shop/old', ownedBy('Deployment', 'web')),
      pod('shop/a', 'well', ownedBy('ReplicaSet', 'old')),
    ]);
    expect(cluster.workloadOf(cluster.find(named('Container/shop/a/app'))).id).toBe('Deployment/shop/web');
  });

  test('without objects, generated names tell the workload', () => {
    const cluster = clusterOf([], { mentions: ['Pod/shop/web-7d9c5b6f4d-x2k4p'] });
    const [edge] = cluster.edgesFrom(cluster.resolve(named('Workload/shop/web-7d9c5b6f4d')));
    expect([edge.to.name, edge.basis]).toEqual(['web-7d9c5b6f4d-x2k4p', 'inferred']);
  });

  test('a cycle of owners ends', () => {
    const cluster = clusterOf([
      object('Job/shop/a', ownedBy('Job', 'b')),
      object('Job/shop/b', ownedBy('Job', 'a')),
    ]);
    expect(cluster.workloadOf(cluster.find(named('Job/shop/a'))).name).toBe('b');
    expect(cluster.podsOf(cluster.find(named('Job/shop/b')))).toEqual([]);
  });

  test('a Service selects the pods of its namespace that have all its labels, whatever their names', () => {
    const labels = { app: 'web', tier: 'front' };
    const cluster = clusterOf([
      object('Service/shop/web', { selector: labels }),
      pod('shop/a', 'well', { labels }),
      pod('shop/web-0', 'well', { labels: { app: 'web' } }),
      pod('shop/b', 'well', { labels: { tier: 'front' } }),
      pod('test/a', 'well', { labels }),
    ]);
    expect(ids(cluster.podsOf(cluster.find(named('Service/shop/web'))))).toEqual(['Pod/shop/a']);
  });

  test.each([
    [{ host: 'db' }, ['Service/shop/db']],
    [{ host: 'db.data' }, ['Service/data/db']],
    [{ host: 'db-0.db.data.svc.cluster.local' }, ['Service/data/db']],
    [{ host: '10.96.0.7' }, ['Service/data/db']],
    [{ host: '192.0.2.10', port: 6443 }, ['Component/kube-apiserver']],
    [{ host: 'localhost', port: 5432 }, []],
    [{ host: 'db.example.com' }, []],
  ])('from namespace shop, %j is %j', (address, expected) => {
    const cluster = clusterOf([
      object('Service/shop/db'),
      object('Service/data/db', { clusterIp: '10.96.0.7' }),
    ]);
    expect(ids(cluster.behind({ type: 'address', ...address }, 'shop'))).toEqual(expected);
  });
});

test('the cluster DNS consists of its pods and their workload, and not of its autoscaler', () => {
  const cluster = clusterOf([
    object('Deployment/kube-system/coredns'),
    pod('kube-system/coredns-a', 'well'),
    pod('kube-system/coredns-autoscaler-a', 'well'),
  ]);
  const parts = cluster.edgesFrom(cluster.resolve(named('Component/cluster DNS')));
  expect(parts.flatMap(({ relation, to }) => (relation === 'consists of' ? to.name : []))).toEqual([
    'coredns-a',
    'coredns',
  ]);
});

describe('health', () => {
  test('a workload is well only with all its replicas', () => {
    const healthWith = (ready) => {
      const cluster = clusterOf([object('Deployment/shop/web', { desired: 3, ready })]);
      return cluster.healthOf(cluster.find(named('Deployment/shop/web')));
    };
    expect([2, 3].map(healthWith)).toEqual(['unwell', 'well']);
  });

  test('absence counts only where the kind was listed for that namespace', () => {
    const cluster = clusterOf([pod('shop/a', 'well'), pod('test/a', 'well')], { listed: ['Pod/shop'] });
    expect(['Pod/shop/b', 'Pod/test/b'].map((id) => cluster.healthOf(cluster.resolve(named(id))))).toEqual([
      'gone',
      'unknown',
    ]);
  });

  test.each([
    [4, 995, 'unwell'],
    [4, 900, 'well'],
    [1, 995, 'well'],
  ])('a container with %d crashes after 10 s, and up since second %d, is %s', (restarts, startS, health) => {
    const lastState = { phase: 'terminated', exitCode: 1, startedMs: 800_000, finishedMs: 810_000 };
    const status = {
      name: 'app',
      isReady: true,
      restarts,
      state: { phase: 'running', startedMs: startS * 1000 },
      lastState,
    };
    const cluster = clusterOf([pod('shop/a', 'well', { statuses: [status] })]);
    expect(cluster.healthOf(cluster.find(named('Pod/shop/a')))).toBe(health);
  });
});
