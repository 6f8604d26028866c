// Runs the action's steps as the runner would. The cache and the artifact store are stand-ins.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { ROOT } from '../support/logs.mjs';
import { commandsIn } from '../support/runner.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';
import { newFolder, recipe, writeLogs } from './jobs.mjs';

const ACTION = recipe('action.yml');
const REPORTS = ['report.html', 'report.json', 'report.md', 'report.xml'];
const GATE = { 'fail-on': 'error' };

/** But for the hyphens in their names, the action's expressions are JavaScript too. */
const evaluate = (expression, contexts) =>
  runInNewContext(expression.replace(/\.(\w+-[\w-]+)/g, '["$1"]'), {
    ...contexts,
    always: () => true,
    toJSON: JSON.stringify,
  });

const expand = (values = {}, contexts) =>
  Object.fromEntries(
    Object.entries(values).map(([name, text]) => [
      name,
      text.replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts) ?? ''),
    ]),
  );

/** `cache` is a list of entries, the newest last. */
function runJob(logs, { cache = [], inputs, status = 'success', matrix = null, job = 'e2e', ...env } = {}) {
  const [workspace, temp] = [newFolder(), writeFolder(newFolder(), { summary: '' })];
  writeLogs(join(workspace, 'logs'), logs);
  const github = {
    job,
    run_id: cache.length,
    run_attempt: 1,
    event: { repository: { default_branch: 'main' } },
  };
  const contexts = { github, job: { status }, matrix, steps: {} };
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? 'logs']);
  contexts.inputs = { ...expand(Object.fromEntries(defaults), contexts), ...inputs };
  const result = { hasFailed: false, annotations: [], isSaved: false };

  const standIns = {
    'actions/cache/restore': ({ path, 'restore-keys': prefix }) => {
      const entry = cache.findLast((one) => one.path === path && one.key.startsWith(prefix));
      if (entry) writeFolder(workspace, { [path]: entry.text });
    },
    'actions/cache/save': ({ path, key }) => {
      cache.push({ path, key, text: readFileSync(join(workspace, path), 'utf8') });
      result.isSaved = true;
    },
    'actions/upload-artifact': ({ name, path }) =>
      Object.assign(result, { artifact: name, files: existsSync(path) ? readdirSync(path) : [] }),
  };

  function runScript(step) {
    writeFolder(temp, { 'step.sh': step.run, output: '' });
    const shell = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', join(temp, 'step.sh')], {
      cwd: workspace,
      encoding: 'utf8',
      env: {
        PATH: process.env.PATH,
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: ROOT,
        GITHUB_WORKFLOW_REF: `acme/shop/.github/workflows/e2e.yml@${env.GITHUB_REF ?? 'refs/heads/main'}`,
        GITHUB_JOB: job,
        GITHUB_EVENT_NAME: 'push',
        GITHUB_REF: 'refs/heads/main',
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        ...env,
        ...expand(step.env, contexts),
      },
    });
    result.hasFailed ||= shell.status !== 0;
    result.annotations.push(...commandsIn(shell.stdout).map(({ name, title }) => `${name}: ${title}`));
    const outputs = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(\w+)=(.*)$/gm);
    contexts.steps[step.id] = { outputs: Object.fromEntries(Array.from(outputs, (pair) => pair.slice(1))) };
  }

  for (const step of ACTION.runs.steps) {
    if (!evaluate(step.if, contexts)) continue;
    if (step.run) runScript(step);
    else standIns[step.uses.split('@')[0]](expand(step.with, contexts));
  }
  return { ...result, summary: readFileSync(join(temp, 'summary'), 'utf8') };
}

describe.skipIf(process.platform === 'win32')('the action', () => {
  const CAUSE = expect.stringMatching(/^error: F1 .*hook:2/);

  test('saves a first green run, and then fails a green job for a new error', () => {
    const cache = [];
    expect(runJob(HEALTHY, { cache })).toMatchObject({ hasFailed: false, annotations: [], isSaved: true });
    expect(runJob(FAILED, { cache, inputs: GATE })).toMatchObject({
      hasFailed: true,
      annotations: [CAUSE],
      files: REPORTS,
      isSaved: false,
    });
  });

  test.each(['failure', 'cancelled'])('explains a job that ended in %s, and leaves it at that', (status) =>
    expect(runJob(FAILED, { status, inputs: GATE })).toMatchObject({
      hasFailed: false,
      annotations: expect.arrayContaining([CAUSE]),
      summary: expect.stringContaining('hook:2'),
      files: REPORTS,
      isSaved: false,
    }),
  );

  test('runs every step after a timeout', () =>
    expect(ACTION.runs.steps.filter((step) => !step.if.startsWith('always()'))).toEqual([]));

  test('with no baseline keeps the gate, and says so', () =>
    expect(runJob(FAILED, { inputs: GATE })).toMatchObject({
      hasFailed: true,
      annotations: ['warning: No baseline', CAUSE],
      isSaved: false,
    }));

  test('remembers a flake past a green run that lacks it, for this job and leg alone', () => {
    const own = { cache: [], matrix: { cni: 'ovn' } };
    runJob(FAILED, own);
    runJob(HEALTHY, own);
    expect(JSON.parse(own.cache.at(-1).text).runs).toBe(2);
    const pull = { ...own, inputs: GATE, GITHUB_EVENT_NAME: 'pull_request', GITHUB_REF: 'refs/pull/7/merge' };
    const runs = [{}, { matrix: { cni: 'ovs' } }, { job: 'e2' }].map((other) =>
      runJob(FAILED, { ...pull, ...other }),
    );
    expect(runs.map(({ hasFailed }) => hasFailed)).toEqual([false, true, true]);
    expect(new Set(runs.map(({ artifact }) => artifact)).size).toBe(3);
  });

  test.each([{ GITHUB_EVENT_NAME: 'pull_request_target' }, { GITHUB_REF: 'refs/heads/topic' }])(
    'saves nothing for %j',
    (event) => expect(runJob(HEALTHY, event)).toMatchObject({ hasFailed: false, isSaved: false }),
  );

  test.each([
    [{ inputs: GATE }, true],
    [{ inputs: GATE, status: 'failure' }, false],
    [{}, false],
  ])('says that the logs are missing, which fails only a gate: %j', (options, hasFailed) =>
    expect(runJob(undefined, options)).toMatchObject({
      hasFailed,
      annotations: expect.arrayContaining(['warning: No log report']),
      isSaved: false,
    }),
  );
});
