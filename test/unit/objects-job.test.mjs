import { describe, expect, test } from 'vitest';
import { JobOutput } from '../../server/src/objects/job/job-output';
import { Lines } from '../../server/src/objects/lines';
import { readObjects } from '../support/objects.mjs';

/** One line a second. */
const stamped = (lines) =>
  lines
    .map((line, index) => `2025-03-14 09:00:${String(index).padStart(2, '0')}.500000 | ${line}`)
    .join('\n');
const on = (...lines) => lines.flat().map((line) => `node | ${line}`);

function objectsIn(text) {
  const objects = [];
  const lines = new Lines(new JobOutput(({ object }) => objects.push(object)));
  lines.write(text);
  lines.end();
  return objects;
}
const read = (...lines) => objectsIn(stamped(lines.flat()));
const failuresIn = (text) =>
  objectsIn(text).flatMap(({ name, failure }) => (failure ? `${name}: ${failure.reason}` : []));
const failures = (...lines) => failuresIn(stamped(lines.flat()));

const task = (name) => `TASK [${name}] ***`;
const fatal = (result) => `fatal: [db]: FAILED! => ${JSON.stringify(result)}`;
const helmFailure = (error) =>
  fatal({
    msg: `Failure when executing Helm command. Exited 1.\nstdout: \nstderr: WARNING: old\nError: ${error}\n`,
  });
const failing = (name) => [task(name), fatal({ msg: 'no' })];
const passing = (name) => [task(name), 'ok: [db]'];
const recap = (failed) => [
  'PLAY RECAP ***',
  `db   : ok=1  changed=0  unreachable=0  failed=${failed}  rescued=0`,
];
const zuulError = (result) => on('ERROR', JSON.stringify(result, undefined, 2).split('\n'));
const zuulRecap = (failed) => ['PLAY RECAP', ...on(`ok: 1 changed: 0 unreachable: 0 failed: ${failed}`)];
const HIDDEN = 'Output suppressed because no_log was given';
const EXITED = zuulError({ msg: 'non-zero return code', rc: 2 });

test('a failed task is cited at its failure, on a clock without a zone', () => {
  const { said, records, days } = readObjects('job', stamped(on(passing('a'), failing('db : Deploy'))));
  expect(said).toEqual([
    'I0314 09:00:00.500000] "Task ran" task="a" host="db" took="1.0s" result="ok"',
    'E0314 09:00:03.500000] "Task failed" task="db : Deploy" host="db" took="1.0s" err="no"',
    'I0314 09:00:03.500000] "CI job" result="failed" took="3.0s"',
  ]);
  expect(records[1]).toMatchObject({ line: 3, endLine: 3, level: 'error' });
  expect(days).toMatchObject([{ year: 2025, zoneMs: undefined }]);
});

describe.each([
  ['plain Ansible', (...lines) => failuresIn(lines.flat().join('\n'))],
  [
    'nested, in colour',
    (...lines) => failures('TASK [Run]', on(lines.flat().map((line) => `\x1b[0;31m${line}\x1b[0m`))),
  ],
])('%s', (_, failures) => {
  test.each([
    ['stderr', [fatal({ msg: 'exit 1', stderr: 'one\ntwo' })], 'exit 1: one two'],
    ['indented JSON', ['fatal: [db -> localhost]: FAILED! => {', '    "msg": "no"', '}'], 'no'],
    [
      'YAML',
      ['fatal: [db]: FAILED! => changed=false ', '  env: hidden', '  msg: |-', '    one', '', '    two'],
      'one two',
    ],
    ['an unreachable host', ['fatal: [db]: UNREACHABLE! => {"msg": "no route"}'], 'no route'],
    [
      'a loop',
      [
        'failed: [db] (item=x) => {"msg": "no x"}',
        'ok: [db] => (item=y)',
        fatal({ msg: 'All items completed' }),
      ],
      'no x',
    ],
    [
      'retries that ran out',
      ['FAILED - RETRYING: [db]: a (1 retries left).', fatal({ attempts: 2 })],
      'gave up after 2 attempts',
    ],
    [
      'a module that crashed',
      [
        fatal({
          msg: 'MODULE FAILURE\nSee stdout',
          module_stderr: 'Traceback (most recent call last):\n  File "x"\nKeyError: 3\n',
        }),
      ],
      'KeyError: 3',
    ],
    [
      'Helm',
      [helmFailure('failed post-install: 1 error occurred:\n\t* job x failed')],
      'failed post-install: job x failed',
    ],
    ['the block before it', ['[ERROR]: Task failed: no', 'Origin: /a.yml:1:3', fatal({ msg: 'no' })], 'no'],
    ['a cut result', ['fatal: [db]: FAILED! => {"env": "hidden", "msg": "no rou'], 'no rou'],
    [
      'the debug callback',
      ['fatal: [db]: FAILED! => {', '    "rc": 1', '}', '', 'MSG:', '', 'no route'],
      'no route',
    ],
  ])('%s', (_, lines, err) => {
    expect(failures(task('a'), lines, recap(1))).toEqual([`a: ${err}`]);
  });

  test('ignored, retried and rescued failures do not count', () => {
    expect(failures(failing('a'), '...ignoring')).toEqual([]);
    expect(failures(task('a'), 'FAILED - RETRYING: [db]: a (1 retries left).', 'ok: [db]')).toEqual([]);
    expect(failures(failing('a'), recap(0))).toEqual([]);
    expect(failures(failing('a'), passing('rescue'))).toEqual([]);
    expect(failures(failing('a'), passing('rescue'), failing('b'), recap(1))).toEqual(['b: no']);
    expect(failures(failing('a'), recap(1), passing('a'), recap(0))).toEqual([]);
  });

  test('a failure outlasts the tasks and playbooks that clean up', () => {
    expect(failures(failing('a'), passing('always'), recap(1), passing('destroy'), recap(0))).toEqual([
      'a: no',
    ]);
  });
});

describe('Zuul', () => {
  test.each([
    ['a message', on('ERROR: no such file'), 'no such file'],
    ['a result', zuulError({ msg: 'no route', unreachable: true }), 'no route'],
    ['several lines', on('MODULE FAILURE:', 'Traceback:', 'KeyError: x'), 'Traceback: KeyError: x'],
    ["a command's last output", [...on('make: no rule'), ...EXITED], 'make: no rule'],
    [
      'an error that make follows',
      [...on('cc: no input', 'make: *** [all] Error 1'), ...EXITED],
      'cc: no input',
    ],
    ['a hidden result', on(HIDDEN), HIDDEN],
    ['no result at all', [], 'only the recap says that it failed'],
  ])('%s', (_, lines, err) => {
    expect(failures('TASK [a]', lines, '', zuulRecap(1))).toEqual([`a: ${err}`]);
  });

  test('a loop fails if one item does', () => {
    const items = on('ERROR: Item: x', '{', '  "msg": "no x"', '}', 'ok: Item: y');
    expect(failures('LOOP [a]', items, zuulRecap(1))).toEqual(['a: no x']);
    const commands = on('ls: no such file', 'ok: Item: x Result: 2', 'ok: Item: y Runtime: 0:00:01');
    expect(failures('LOOP [a]', commands, zuulRecap(1))).toEqual(['a: ls: no such file']);
  });

  test("ignored and rescued failures do not count, nor does a command's own ERROR", () => {
    expect(failures('TASK [a]', EXITED, on('ERROR: Ignoring Errors'))).toEqual([]);
    expect(failures('TASK [a]', EXITED, 'TASK [rescue]', on('ok'), zuulRecap(0))).toEqual([]);
    expect(failures('TASK [a]', on('ERROR: old pip', 'ok: Runtime: 0:00:01'))).toEqual([]);
  });

  test('a task that wraps a failed playbook is not a second failure', () => {
    const run = ['TASK [Run]', ...on(failing('a'), recap(1))];
    expect(failures(run, EXITED, zuulRecap(1), 'TASK [Collect]', on('ok'), zuulRecap(0))).toEqual(['a: no']);
    expect(failures(run, on('ok: Runtime: 0:00:01'), zuulRecap(0))).toEqual([]);
  });

  test('a timeout names the innermost task that was running', () => {
    const end = 'RUN END RESULT_TIMED_OUT: [untrusted : run.yml@main]';
    expect(failures('TASK [Run]', on(task('Wait')), end)).toEqual(['Wait: the job timed out']);
    expect(failures('TASK [Run]', on('ERROR: old pip'), end)).toEqual(['Run: the job timed out']);
    expect(failures('TASK [Run]', end)).toEqual(['Run: the job timed out']);
  });

  test.each([
    ['RESULT_ABORTED', 'aborted'],
    ['RESULT_DISK_FULL', 'disk full'],
    ['RESULT_UNREACHABLE', 'unreachable'],
  ])('%s stops the task, and the cluster is not to blame', (code, result) => {
    expect(read('TASK [Run]', on(task('db : Deploy Helm chart')), `RUN END ${code}: [x]`)).toMatchObject([
      { name: 'db : Deploy Helm chart', result, failure: { origin: 'own' } },
      { kind: 'CiJob', result },
    ]);
  });

  test('a host that was lost fails one task', () => {
    const lost = zuulError({ msg: 'no route', unreachable: true });
    expect(failures('TASK [a]', lost, zuulRecap(1), 'RUN END RESULT_UNREACHABLE: [x]')).toEqual([
      'a: the node became unreachable: no route',
    ]);
  });

  test('a hidden result counts only if no printed failure can', () => {
    const recap = (rescued) =>
      on(`ok: 1 changed: 0 unreachable: 0 failed: 1 skipped: 0 rescued: ${rescued} ignored: 0`);
    const tasks = ['TASK [a]', ...on('ERROR: no'), 'TASK [b]', ...on(HIDDEN)];
    expect(failures(tasks, recap(0))).toEqual(['a: no']);
    expect(failures(tasks, recap(1))).toEqual([`b: ${HIDDEN}`]);
    expect(failures('TASK [b]', on(HIDDEN), zuulRecap(0))).toEqual([]);
  });

  test.each([
    ['its own', ['ANSIBLE PARSE ERROR', 'ERROR! no role x', 'RUN END RESULT_NORMAL: [x]']],
    ['a nested one', ['TASK [Run]', ...on('ERROR! no role x', '  ^ here'), ...EXITED, ...zuulRecap(1)]],
    ['from 2.19', ['TASK [Run]', ...on('[ERROR]: no role x', 'Origin: /a.yml'), ...EXITED, ...zuulRecap(1)]],
  ])('a playbook that cannot be read: %s', (_, lines) => {
    expect(failures(lines)).toEqual(['(playbook): no role x']);
  });

  test('a result belongs to the heading before it, whether or not that names a host', () => {
    expect(failures(task('a'), on(fatal({ msg: 'no' })))).toEqual(['a: no']);
    expect(failures(fatal({ msg: 'no' }))).toEqual(['(unnamed): no']);
  });

  test('a message that quotes an error is no failure', () => {
    expect(failures('TASK [Print]', 'ERROR! quoted', zuulRecap(0), 'RUN END RESULT_NORMAL: [x]')).toEqual([]);
  });
});

describe('every task', () => {
  test('has its start, its end and its result, unless it was skipped or only wraps others', () => {
    const inner = [
      passing('a.b.db : Deploy'),
      task('b'),
      'skipping: [db]',
      failing('c'),
      '...ignoring',
      task('d'),
    ];
    const [first, ...others] = read('TASK [Run]', on(...inner));
    expect(first).toMatchObject({ role: 'db', host: 'db', startMs: Date.parse('2025-03-14T09:00:01.5Z') });
    expect(first.endMs - first.startMs).toBe(1000);
    expect(others.map(({ name, result }) => [name, result])).toEqual([
      ['c', 'ignored'],
      ['d', 'running'],
      [undefined, 'running'],
    ]);
  });

  test('a job is green once its main playbook has ended, though the console is saved during a later one', () => {
    const run = ['RUN START: [x]', 'TASK [a]', ...on('ok'), ...zuulRecap(0)];
    const post = ['RUN END RESULT_NORMAL: [x]', 'POST-RUN START: [y]', 'TASK [Upload logs]'];
    expect(read(run, post).map(({ result }) => result)).toEqual(['ok', 'green']);
    expect(read(run).at(-1).result).toBe('running');
    expect(read(passing('a'), recap(0)).at(-1).result).toBe('green');
  });
});

describe('what a failed task waits for', () => {
  const explained = (name, ...lines) => {
    const { origin, waitsFor } = read(task(name), ...lines).find(({ failure }) => failure).failure;
    return [
      origin,
      ...waitsFor.map(({ kind, namespace, name }) => [kind, namespace, name].filter(Boolean).join('/')),
    ];
  };
  const saying = (msg, more) => fatal({ msg, ...more });
  const web = { kind: 'Deployment', metadata: { namespace: 'shop', name: 'web' } };

  test.each([
    [helmFailure('context deadline exceeded'), ['wait', 'HelmRelease/my-db']],
    [
      helmFailure('resource Deployment/shop/web not ready. status: InProgress'),
      ['wait', 'Deployment/shop/web', 'HelmRelease/my-db'],
    ],
    [
      saying('"Cluster" "tally":  Timed out waiting on resource'),
      ['wait', 'Cluster/tally', 'HelmRelease/my-db'],
    ],
    [
      saying('Failed to gather information about Job(s) even after waiting for 9 seconds'),
      ['wait', 'HelmRelease/my-db', 'Job'],
    ],
    [fatal({ attempts: 9, resources: [web] }), ['wait', 'Deployment/shop/web', 'HelmRelease/my-db']],
    [
      fatal({ stderr: 'error: timed out waiting for the condition on statefulsets/db' }),
      ['wait', 'StatefulSet/db', 'HelmRelease/my-db'],
    ],
    [
      helmFailure('failed calling webhook "a.b": context deadline exceeded'),
      ['cluster', 'Webhook/a.b', 'HelmRelease/my-db'],
    ],
    [helmFailure('Get "https://charts.example/x.tgz": context deadline exceeded'), ['own']],
    [helmFailure('template: db/a.yaml:3: nil pointer'), ['own']],
    [saying('Request failed: <urlopen error timed out>', { attempts: 3 }), ['own']],
  ])('%s', (line, expected) => {
    expect(explained('my_db : Do it', line)).toEqual(expected);
  });

  test('a job that runs out of time in an install waits for it', () => {
    const end = 'RUN END RESULT_TIMED_OUT: [x]';
    const originOf = (name) => read('TASK [Run]', on(task(name)), end)[0].failure.origin;
    expect([originOf('db : Deploy Helm chart'), originOf('db : Build image')]).toEqual(['wait', 'own']);
  });

  test('the tests that its role printed are named', () => {
    const log = ['ok: [db] => {', '  "{0} tempest.api.test_net.Net.test_ssh [3.2s] ... FAILED",', '}'];
    const tasks = read(task('tempest : Print'), log, task('tempest : Fail'), saying('Tempest failed!'));
    expect(tasks[1].failure).toMatchObject({
      reason: 'Tempest failed! 1 test failed: Net.test_ssh',
      origin: 'wait',
    });
  });
});
