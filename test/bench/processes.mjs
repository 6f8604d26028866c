// Times whole processes.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const MIB = 1024 * 1024;
export const PROBE = join(import.meta.dirname, 'probe.cjs');

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Of a program that prints JSON. */
export function timed(program, args, env) {
  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', env });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { ms: performance.now() - startMs, output: JSON.parse(stdout), stderr };
}

function timeReport(command, executable, ...args) {
  const startMs = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--require', PROBE, executable, command, ...args, '--format', 'json'],
    { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(`${executable} failed: ${stderr}`);
  return { ms: performance.now() - startMs, peakBytes: Number(/peak (\d+)/.exec(stderr)[1]) };
}

/** Each job is an executable and the arguments of a report. They take turns, so that a busy machine slows them alike. */
export function timeReports(jobs, rounds, command = 'report') {
  const results = Array.from({ length: rounds }, () => jobs.map((job) => timeReport(command, ...job)));
  return jobs.map((_, index) => ({
    ms: median(results.map((round) => round[index].ms)),
    peakBytes: Math.max(...results.map((round) => round[index].peakBytes)),
  }));
}
