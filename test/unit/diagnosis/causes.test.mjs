// From what is broken down to why, the order of the findings, and the verdict.
import { describe, expect, test } from 'vitest';
import { clusterOf, diagnosisOf, named, object, pod, rule, treeOf } from '../../support/diagnosis.mjs';

const noImage = rule('no-image', { breaks: ['image'] });
const outOfMemory = rule('oom', { breaks: ['running'] });
const crashing = rule('crashing', { role: 'effect', breaks: ['running'], follows: ['running'] });
const unready = rule('unready', {
  role: 'effect',
  breaks: ['readiness'],
  follows: ['running', 'image', 'node readiness'],
});
const nodeDown = rule('node-down', { breaks: ['node readiness'] });
const calling = (service, fields) =>
  rule('cannot-call', { breaks: ['running'], follows: [named(`Service/shop/${service}`)], ...fields });
const task = (...awaited) => rule('task', { course: 'final', follows: awaited.map(named) });

const shop = () =>
  clusterOf([
    ...['db', 'web'].flatMap((app) => [
      object(`Service/shop/${app}`, { selector: { app } }),
      pod(`shop/${app}`, 'pulling', { labels: { app } }),
    ]),
    pod('shop/far', 'unready', { node: 'n-2' }),
    pod('test/db', 'pulling', { labels: { app: 'db' } }),
  ]);
const tree = (...faults) => treeOf(diagnosisOf(shop(), faults));

describe('causes', () => {
  test('a chain goes through a Service to the deepest fault, and has every link', () => {
    expect(tree([calling('db'), 'Pod/shop/web'], [noImage, 'Pod/shop/db'], [unready, 'Pod/shop/db'])).toEqual(
      ['no-image/db', '  unready/db', '    cannot-call/web'],
    );
  });

  test('a fault at the same time, even of a namesake, is no cause without an edge', () => {
    expect(tree([calling('db'), 'Pod/shop/web'], [noImage, 'Pod/test/db'])).toEqual([
      'cannot-call/web',
      'no-image/db',
    ]);
  });

  test("a node's fault explains only its own pods", () => {
    expect(tree([unready, 'Pod/shop/web'], [unready, 'Pod/shop/far'], [nodeDown, 'Node/n-1'])).toEqual([
      'node-down',
      '  unready/web',
      'unready/far',
    ]);
  });

  test("one container's fault does not explain another's", () => {
    const killed = [outOfMemory, 'Container/shop/web/app'];
    expect(tree([crashing, 'Container/shop/web/app'], killed)).toEqual(['oom/web/app', '  crashing/web/app']);
    expect(tree([crashing, 'Container/shop/web/proxy'], killed)).toEqual([
      'oom/web/app',
      'crashing/web/proxy',
    ]);
  });

  test('what is over does not explain what goes on, nor what began long after it', () => {
    const past = [outOfMemory, 'Pod/shop/gone', [100, 200]];
    expect(tree([crashing, 'Pod/shop/gone', [150, 999]], past)).toEqual(['crashing/gone', 'oom/gone']);
    expect(tree([crashing, 'Pod/shop/gone', [600, 700]], past)).toEqual(['oom/gone', 'crashing/gone']);
    expect(tree([crashing, 'Pod/shop/gone', [150, 250]], past)).toEqual(['oom/gone', '  crashing/gone']);
  });

  test('what still holds does not explain what was seen to work again', () => {
    const cluster = clusterOf([], { successes: [['pod started', 'Pod/shop/web', 300]] });
    const waited = rule('waited', { breaks: ['start'], follows: [named('Pod/shop/db')] });
    const faults = [
      [waited, 'Pod/shop/web', [100, 200]],
      [unready, 'Pod/shop/db'],
    ];
    expect(treeOf(diagnosisOf(cluster, faults))).toEqual(['unready/db', 'waited/web']);
  });

  test('what began long after a fault does not explain it, though both go on', () => {
    const effect = [crashing, 'Pod/shop/gone', [100, 999]];
    expect(tree(effect, [outOfMemory, 'Pod/shop/gone', [900, 999]])).toEqual(['oom/gone', 'crashing/gone']);
  });

  test("a caller hangs from the latest of a pod's steps that fails", () => {
    const noStart = rule('no-start', { breaks: ['start'] });
    expect(tree([calling('db'), 'Pod/shop/web'], [noImage, 'Pod/shop/db'], [noStart, 'Pod/shop/db'])).toEqual(
      ['no-start/db', '  cannot-call/web', 'no-image/db'],
    );
  });

  test("a node's fault explains a caller only through a pod that suffers from it", () => {
    expect(tree([calling('db'), 'Pod/shop/far'], [nodeDown, 'Node/n-1'])).toEqual([
      'cannot-call/far',
      'node-down',
    ]);
  });

  test('two that wait for each other are one chain', () => {
    expect(tree([calling('db'), 'Pod/shop/web'], [calling('web'), 'Pod/shop/db'])).toEqual([
      'cannot-call/db',
      '  cannot-call/web',
    ]);
  });

  test('victims of one subject are one finding, unless their causes differ', () => {
    const both = ['web', 'far'].map((name) => [unready, `Pod/shop/${name}`, 'now', 'Reason/x']);
    expect(tree(...both)).toEqual(['unready/x']);
    expect(tree(...both, [nodeDown, 'Node/n-1'])).toEqual(['node-down', '  unready/x', 'unready/x']);
  });

  test('a warning is an error if something suffers from it', () => {
    const mismatch = [rule('mismatch', { severity: 'warning', breaks: ['service'] }), 'Service/shop/db'];
    const severityOf = (...faults) => diagnosisOf(shop(), faults).findings[0].severity;
    expect([severityOf(mismatch), severityOf(mismatch, [calling('db'), 'Pod/shop/web'])]).toEqual([
      'warning',
      'error',
    ]);
  });
});

describe('ranking', () => {
  const wide = [
    [nodeDown, 'Node/n-1'],
    [unready, 'Pod/shop/web'],
    [unready, 'Pod/shop/db'],
  ];
  const first = (...faults) => tree(...faults)[0];

  test('what still fails comes before what may, and that before what is past', () => {
    const [past, open] = [
      [noImage, 'Pod/shop/x', [100, 200]],
      [noImage, 'Pod/shop/y', [999, 999]],
    ];
    expect(tree(past, open, [unready, 'Pod/shop/far'])).toEqual(['unready/far', 'no-image/y', 'no-image/x']);
  });

  test('then the root that stopped the job, then the one that explains the most', () => {
    const narrow = [noImage, 'Pod/test/db'];
    expect(first(narrow, ...wide)).toBe('node-down');
    expect(first(...wide, narrow, [task('Pod/test/db'), 'Task/t', [900, 900]])).toBe('no-image/db');
  });
});

describe('the verdict', () => {
  const stateOf = (faults, options) => diagnosisOf(shop(), faults, options).verdict.state;

  test('is failing only while an error goes on, or the job stopped', () => {
    expect(stateOf([[noImage, 'Pod/shop/db']])).toBe('failing');
    expect(stateOf([[task(), 'Task/t', [900, 900]]])).toBe('failing');
    expect(stateOf([[noImage, 'Pod/shop/y', [999, 999]]])).toBe('problems');
    expect(stateOf([[rule('odd', { severity: 'warning' }), 'Pod/shop/db']])).toBe('problems');
    expect(stateOf([])).toBe('clean');
  });

  test('lost evidence hides no failure, and is never clean', () => {
    expect(stateOf([[noImage, 'Pod/shop/db']], { isEvidenceLost: true })).toBe('failing');
    expect(stateOf([], { isEvidenceLost: true })).toBe('incomplete');
  });
});

describe('a policy', () => {
  const victims = ['shop/db', 'test/db'].map((name) => [noImage, `Pod/${name}`, 'now', 'Image/db:2']);
  const under = (policy, ...faults) =>
    diagnosisOf(shop(), faults, { policy: { rules: {}, ignores: [], ...policy } });
  const namespacesOf = (findings) =>
    findings.flatMap(({ faults }) => faults.map(({ entity }) => entity.namespace));

  test('an ignore of one namespace leaves the other, and an ignore of the subject takes both', () => {
    const kept = (subject) =>
      namespacesOf(under({ ignores: [{ rule: 'no-image', subject }] }, ...victims).findings);
    expect([kept('test/*'), kept('db:2')]).toEqual([['shop'], []]);
  });

  test('the effects of a rule that is off stand alone', () => {
    const diagnosis = under({ rules: { 'no-image': 'off' } }, victims[0], [unready, 'Pod/shop/db']);
    expect([treeOf(diagnosis), diagnosis.turnedOff.length]).toEqual([['unready/db'], 1]);
  });
});
