// Runs the role under ansible-playbook, with an executor's folders and variables. Each build is a play.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { ROOT } from '../support/logs.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';
import { newFolder, PATH, writeLogs } from './jobs.mjs';

const hasAnsible = spawnSync('sh', ['-c', 'command -v ansible-playbook']).status === 0;
if (!hasAnsible) console.warn('THE TESTS OF THE ZUUL ROLE DID NOT RUN: put ansible-playbook on PATH.');

const PROJECT = 'src/git.test/acme/shop';
const CONSOLE = '2025-03-14 09:00:00.000001 | Job console starting...\n';
const REPORTS = ['report.html', 'report.json', 'report.txt', 'report.xml'];
const LINK = [{ name: 'Log report', url: 'kube-klog/report.html' }];

/** The job `flaky` has a committed baseline, which knows the errors of FAILED. The job `fresh` has none. */
const BUILDS = {
  green: { logs: FAILED, job: 'flaky' },
  unreviewed: { logs: HEALTHY, job: 'fresh', isReviewed: false },
  red: { logs: FAILED, job: 'fresh', isGreen: false },
  first: { logs: FAILED, job: 'fresh' },
  ungathered: { job: 'flaky' },
  uninstalled: { logs: FAILED, job: 'flaky', isGreen: false, kube_klog_command: ['no-such-command'] },
};

const work = newFolder();

function playOf([name, { logs, job, isGreen = true, isReviewed = true, ...vars }]) {
  const logRoot = writeFolder(join(work, name), { 'job-output.txt': CONSOLE });
  writeLogs(join(logRoot, 'instance'), logs);
  const executor = { work_root: work, log_root: logRoot };
  const zuul = { job, post_review: isReviewed, project: { src_dir: PROJECT }, executor };
  return {
    name,
    hosts: 'localhost',
    gather_facts: false,
    environment: { RETURNED: join(work, `${name}.returned`) },
    vars: { zuul, zuul_success: isGreen, kube_klog_fail_on: 'error', ...vars },
    tasks: [
      {
        block: [{ import_role: { name: 'kube-klog' } }],
        rescue: [{ debug: { msg: `${name} failed in: {{ ansible_failed_task.name }}.` } }],
      },
    ],
  };
}

describe.skipIf(!hasAnsible && !process.env.CI)('the Zuul role', () => {
  let output;
  beforeAll(() => {
    const env = {
      ...process.env,
      PATH,
      ANSIBLE_HOME: work,
      ANSIBLE_PIPELINING: 'true',
      ANSIBLE_ROLES_PATH: join(ROOT, 'roles'),
      ANSIBLE_LIBRARY: join(import.meta.dirname, 'library'),
    };
    writeFolder(work, { 'post.yaml': JSON.stringify(Object.entries(BUILDS).map(playOf)) });
    const baselines = join(work, PROJECT, 'ci/baselines');
    mkdirSync(baselines, { recursive: true });
    const options = { cwd: work, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
    const saved = join(baselines, 'flaky.json');
    execFileSync('kube-klog', ['baseline', 'green', '--output', saved], options);
    output = execFileSync('ansible-playbook', ['post.yaml'], options);
  }, 600_000);

  function build(name) {
    const reports = join(work, name, 'kube-klog');
    return {
      failedIn: new RegExp(`"${name} failed in: (.*)\\.`).exec(output)?.[1],
      files: existsSync(reports) ? readdirSync(reports) : [],
      ...JSON.parse(readFileSync(join(work, `${name}.returned`), 'utf8')).data.zuul,
    };
  }

  test("passes a green build whose errors are known, and joins it to its job's baseline", () => {
    expect(build('green')).toEqual({
      failedIn: undefined,
      files: ['flaky.json', ...REPORTS],
      artifacts: LINK,
      warnings: [],
    });
    expect(JSON.parse(readFileSync(join(work, 'green/kube-klog/flaky.json'), 'utf8')).runs).toBe(2);
  });

  test('leaves no baseline before review', () =>
    expect(build('unreviewed')).toMatchObject({ failedIn: undefined, files: REPORTS }));

  test('explains a red build, and does not turn it into a POST_FAILURE', () => {
    expect(build('red')).toMatchObject({ failedIn: undefined, files: REPORTS, artifacts: LINK });
    expect(readFileSync(join(work, 'red/kube-klog/report.txt'), 'utf8')).toMatch(/^F1 +error .*hook:2/m);
  });

  test('with no baseline keeps the gate, and says so', () =>
    expect(build('first')).toEqual({
      failedIn: 'Gate a green build',
      files: REPORTS,
      artifacts: LINK,
      warnings: [expect.stringContaining('no baseline for fresh')],
    }));

  test('does not take the console alone for a clean run', () => {
    const { failedIn, files, warnings } = build('ungathered');
    expect(failedIn).toBe('Gate a green build');
    expect(files).not.toContain('flaky.json');
    expect(warnings).toContainEqual(expect.stringContaining('no gathered logs'));
  });

  test('links no report that it could not write', () =>
    expect(build('uninstalled')).toEqual({
      failedIn: undefined,
      files: [],
      artifacts: [],
      warnings: [expect.stringContaining('wrote no report')],
    }));
});
