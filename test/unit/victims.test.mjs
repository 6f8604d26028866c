// A known finding must not hide a new victim, and a generated name must not make one.
import { describe, expect, test } from 'vitest';
import { mergeBaselines } from '../../server/src/compare/baseline';
import { formatBaseline, parseBaseline } from '../../server/src/compare/saved-baseline';
import { lastingKeyOf } from '../../server/src/diagnosis/identity';
import { baselineOf, compared } from '../../server/src/model/compared';
import { failsGate } from '../../server/src/model/gate';
import { modelOf } from '../support/analyse.mjs';
import { modelOfFiles } from '../support/bundles.mjs';
import { cri } from '../support/cluster.mjs';
import { error, log, times } from '../support/logs.mjs';

/** Each victim is `namespace/pod` or `namespace/pod container`. */
const crashLoop = (seconds, victim) => {
  const [pod, container = 'app'] = victim.split(' ');
  const reason = `failed to \\"StartContainer\\" for \\"${container}\\" with CrashLoopBackOff: \\"back-off 40s restarting failed container=${container}\\"`;
  return error(seconds, `"Error syncing pod, skipping" err="${reason}" pod="${pod}"`);
};
const failing = (...victims) =>
  modelOf(log(times(10, (round) => victims.map((victim) => crashLoop(round * 30, victim)))));
const saved = (model) => parseBaseline(formatBaseline(baselineOf({ model })), 'saved');
const passes = (model, baseline) => !failsGate(compared(model, undefined, baseline), 'error');

test.each([
  ['another container', ['shop/web-0 exporter'], ['shop/web-0 exporter', 'shop/web-0 app']],
  ['another container instead', ['shop/web-0 exporter'], ['shop/web-0 app']],
  ['another namespace', ['team-1/web-0'], ['team-2/web-0']],
  [
    'a second replica',
    ['shop/web-7d9c5b6f4d-x2k4p'],
    ['shop/web-66b9d4f8c-b7m9z', 'shop/web-66b9d4f8c-q5w8r'],
  ],
  ["a StatefulSet's second replica", ['shop/db-0'], ['shop/db-0', 'shop/db-1']],
  ['a second namespace of one kind', ['tenant-101/web-0'], ['tenant-101/web-0', 'tenant-102/web-0']],
  ['a name without vowels', ['os/ovn-nbctl-0'], ['os/ovn-sbctl-0']],
  ['a name that ends in a version', ['os/agent-dhcpv4-0'], ['os/agent-dhcpv6-0']],
])('%s fails the gate', (_, good, run) =>
  expect(passes(failing(...run), saved(failing(...good)))).toBe(false),
);

test.each([
  ["a ReplicaSet's hash", ['shop/web-7d9c5b6f4d-x2k4p'], ['shop/web-66b9d4f8c-b7m9z']],
  ['a rollout', ['shop/web-7d9c5b6f4d-x2k4p'], ['shop/web-7d9c5b6f4d-b7m9z', 'shop/web-66b9d4f8c-q5w8r']],
  [
    "more of a CronJob's pods",
    ['shop/sync-29012345-x2k4p'],
    ['shop/sync-29019999-b7m9z', 'shop/sync-29019999-q5w8r'],
  ],
  ['another replica', ['shop/db-0'], ['shop/db-1']],
  ['fewer replicas', ['shop/db-0', 'shop/db-1'], ['shop/db-1']],
  ["a change's namespace", ['pr-99/web-0'], ['pr-100/web-0']],
  ["a commit's namespace", ['shop-3fa9c01/web-0'], ['shop-77be2d4/web-0']],
  ['a generated namespace', ['e2e-bcdfg/web-0'], ['e2e-x2k4p/web-0']],
  ["a static pod's node", ['kube-system/etcd-alpha etcd'], ['kube-system/etcd-beta etcd']],
])('%s is no new fault', (_, good, run) =>
  expect(passes(failing(...run), saved(failing(...good)))).toBe(true),
);

test.each([
  ['a/10.0.3.17:2379', 'a/#:2379'],
  ['a/127.0.0.1:41873', 'a/#:#'],
  ['a/r.example/shop/web:3fa9c01', 'a/r.example/shop/web:#'],
  ['a/r.example/web:2', 'a/r.example/web:2'],
  ['a/kube-api-access-bcdfg', 'a/kube-api-access-#'],
  ['a/kube-system/kube-vip-worker', 'a/kube-system/kube-vip-#'],
  ['a/worker', 'a'],
  ['a/mysql://app:hunter2@db', 'a/mysql://app:REDACTED@db'],
])('the key %s lasts as %s', (key, lasting) => {
  const nodes = new Set(['worker']);
  expect([lastingKeyOf(key, nodes), lastingKeyOf(lasting, nodes)]).toEqual([lasting, lasting]);
});

describe('a baseline of version 1', () => {
  const finding = { title: '', runs: 1, severity: 'error', ongoing: true, records: 10, durationMs: 270_000 };
  const version1 = (key) =>
    parseBaseline(
      JSON.stringify({
        ...{ baseline: 'kube-klog', version: 1, runs: 1, durationMs: 270_000, components: [], phases: [] },
        ...{ findings: [{ ...finding, key }], hasAllMessages: true, messages: [] },
      }),
      'old',
    );

  test.each([
    ['container-crash-loop/shop/web', 'shop/web-0'],
    ['container-crash-loop/os/ovn-#', 'os/ovn-nbctl-0'],
    ['container-crash-loop/pr-412/web', 'pr-413/web-0'],
  ])('knows %s, and says that it does not know the victims', (key, victim) =>
    expect(compared(failing(victim), undefined, version1(key))).toMatchObject({
      findings: [{ change: 'known' }],
      comparison: { knowsAllVictims: false, gone: [] },
    }),
  );

  test('could not see why its finding failed, so that cause is no news, unless it has other effects', async () => {
    const model = await modelOfFiles({
      'kubelet.log': times(10, (round) => crashLoop(round * 30, 'shop/web-0')),
      'pods/shop_web-0_1/app/3.log': cri('09:04:00', 'FATAL: relation orders does not exist'),
    });
    expect(model.findings.map(({ rule }) => rule.id)).toEqual(['fatal-exit', 'container-crash-loop']);
    expect(passes(model, version1('container-crash-loop/shop/web'))).toBe(true);
    expect(passes(model, version1('container-crash-loop/shop/db'))).toBe(false);
    expect(passes(model, saved(failing('shop/web-0')))).toBe(false);
  });

  test('does not know another workload', () =>
    expect(passes(failing('shop/db-0'), version1('container-crash-loop/shop/web'))).toBe(false));

  test('knows as much once a later run is added to it', () => {
    const both = mergeBaselines([version1('container-crash-loop/os/ovn-#'), saved(failing('shop/db-0'))]);
    const reopened = parseBaseline(formatBaseline(both), 'both');
    expect(passes(failing('os/ovn-nbctl-0', 'shop/db-0'), reopened)).toBe(true);
    expect(passes(failing('shop/db-0', 'shop/db-1'), reopened)).toBe(false);
  });
});
