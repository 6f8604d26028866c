// Whether a fault ended, and how severe that leaves it. The log ends at second 1,000.
import { expect, test } from 'vitest';
import { clusterOf, diagnosisOf, ownedBy, pod, rule } from '../../support/diagnosis.mjs';

const noImage = rule('no-image', { breaks: ['image'] });
const noNode = rule('no-node', {
  severity: 'warning',
  lasting: 'error',
  breaks: ['scheduling'],
  expected: ['rollout'],
});
const refused = rule('refused', { course: 'once' });
const crashed = rule('crashed', { breaks: ['running'] });

function judge(ofRule, when, objects, options) {
  const [{ lead, severity }] = diagnosisOf(clusterOf(objects, options), [
    [ofRule, 'Pod/shop/a', when],
  ]).findings;
  return `${lead.outcome.kind} ${severity}`;
}

test('the latest state outranks retries that go on to the end', () => {
  expect(judge(noImage, [800, 999], [pod('shop/a', 'pulling')])).toBe('status error');
  expect(judge(noImage, [800, 999], [pod('shop/a', 'well')])).toBe('well warning');
});

test('a pod that is unwell for another reason has got past an earlier step', () => {
  expect(judge(noImage, [800, 999], [pod('shop/a', 'crashing')])).toBe('well warning');
});

test('a fault that breaks two needs goes on while either is unmet', () => {
  const both = rule('both', { breaks: ['running', 'readiness'] });
  expect(judge(both, [800, 999], [pod('shop/a', 'unready')])).toBe('status error');
});

test('an error that no rule knows is only a warning while its pod is ready', () => {
  const odd = rule('odd', { role: 'unknown' });
  expect(judge(odd, [800, 999], [pod('shop/a', 'well')])).toBe('retried warning');
  expect(judge(odd, [800, 999], [pod('shop/a', 'unready')])).toBe('retried error');
});

test('what was deleted has only past faults, and a namesake ends nothing', () => {
  expect(judge(noImage, [800, 999], [], { listed: ['Pod/shop'] })).toBe('gone warning');
  expect(judge(noImage, [800, 999], [pod('shop/a', 'pulling', { isDeleted: true })])).toBe('gone warning');
  expect(judge(noImage, [800, 999], [pod('test/a', 'well')], { listed: ['Pod/test'] })).toBe('retried error');
});

test('a pod that failed is history once another of its workload is well', () => {
  const failed = pod('shop/a', 'failed', ownedBy('Job', 'seed'));
  expect(judge(crashed, [999, 999], [failed, pod('shop/b', 'well', ownedBy('Job', 'seed'))])).toBe(
    'replaced info',
  );
  expect(judge(crashed, [999, 999], [failed, pod('shop/b', 'well', ownedBy('Job', 'other'))])).toBe(
    'status error',
  );
});

test('without a state, only a later success of the same pod and step ends it', () => {
  const after = (...success) => judge(noImage, [800, 995], [], { successes: [success] });
  expect(after('pod started', 'Pod/shop/a', 998)).toBe('success warning');
  expect(after('pod started', 'Pod/shop/a', 700)).toBe('retried error');
  expect(after('pod started', 'Pod/shop/a', 900)).toBe('retried error');
  expect(after('pod started', 'Pod/shop/b', 998)).toBe('retried error');
  expect(after('pod was scheduled', 'Pod/shop/a', 998)).toBe('retried error');
});

test('a retry loop that fell silent has ended, and silence says nothing of what is not retried', () => {
  expect(judge(noImage, [100, 200])).toBe('silence warning');
  expect(judge(refused, [100, 200])).toBe('unknown error');
});

test('one attempt just before the end may have been the only one', () => {
  expect(judge(noImage, [999, 999])).toBe('unknown error');
});

test('what a rollout meets is an error only once it has lasted, and information if the rollout got over it', () => {
  expect(judge(noNode, [990, 999])).toBe('retried warning');
  expect(judge(noNode, [900, 999])).toBe('retried error');
  expect(judge(noNode, [500, 700], [pod('shop/a', 'well')])).toBe('well info');
  expect(judge(noNode, [500, 700], [], { listed: ['Pod/shop'] })).toBe('gone info');
  expect(judge(noNode, [10, 700], [pod('shop/a', 'well')])).toBe('well warning');
});
