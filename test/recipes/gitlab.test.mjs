// Runs the snippet's script, with the command already installed.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FAILED, HEALTHY } from '../support/runs.mjs';
import { newFolder, PATH, recipe, writeLogs } from './jobs.mjs';

const JOBS = recipe('recipes/gitlab.yml');
const REPORTS = ['report.html', 'report.json', 'report.xml'];
const GATE = { KUBE_KLOG_FAIL_ON: 'error' };

function runJob(colour, logs, { committed, ...variables } = {}) {
  const cwd = newFolder();
  writeLogs(join(cwd, 'logs'), logs);
  mkdirSync(join(cwd, 'ci/baselines'), { recursive: true });
  if (committed) copyFileSync(committed, join(cwd, 'ci/baselines/e2e.json'));
  const job = JOBS[`.kube-klog-${colour}`];
  const base = JOBS[job.extends];
  const pipeline = { CI_COMMIT_BRANCH: 'main', CI_DEFAULT_BRANCH: 'main', CI_PIPELINE_SOURCE: 'push' };
  const env = { PATH, ...pipeline, ...base.variables, ...job.variables, KUBE_KLOG_NAME: 'e2e', ...variables };
  const { status, stdout } = spawnSync('sh', ['-ec', base.script.join('\n')], { cwd, env, encoding: 'utf8' });
  const artifacts = join(cwd, base.artifacts.paths[0]);
  return { status, stdout, files: readdirSync(artifacts), baseline: join(artifacts, 'e2e.json') };
}

describe.skipIf(process.platform === 'win32')('the GitLab snippet', () => {
  test('joins a green run to the committed baseline, whose errors pass the gate', () => {
    const { status, baseline } = runJob('green', FAILED, {
      committed: runJob('green', FAILED).baseline,
      ...GATE,
    });
    expect([status, JSON.parse(readFileSync(baseline, 'utf8')).runs]).toEqual([0, 2]);
  });

  test('with no baseline keeps the gate, and says so', () =>
    expect(runJob('green', FAILED, GATE)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('every finding counts as new'),
      files: REPORTS,
    }));

  test('explains a red run, and saves no baseline', () =>
    expect(runJob('red', FAILED)).toMatchObject({
      stdout: expect.stringContaining('hook:2'),
      files: REPORTS,
    }));

  test('saves none for a merge request', () =>
    expect(runJob('green', HEALTHY, { CI_PIPELINE_SOURCE: 'merge_request_event' }).files).toEqual(REPORTS));

  test.each([
    [GATE, 2],
    [{}, 0],
  ])('missing logs fail only a gate: %j', (variables, status) =>
    expect(runJob('green', undefined, variables)).toMatchObject({ status, files: [] }),
  );
});
