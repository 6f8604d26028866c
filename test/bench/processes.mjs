// Times whole processes.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { EXECUTABLE } from '../support/lsp-client.mjs';

export const MIB = 1024 * 1024;
export const PROBE = join(import.meta.dirname, 'probe.cjs');

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function time(program, args, env) {
  const startMs = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { ms: performance.now() - startMs, stderr };
}

export function timeReport(log) {
  const { ms, stderr } = time(process.execPath, [
    '--require',
    PROBE,
    EXECUTABLE,
    'report',
    log,
    '--format',
    'json',
  ]);
  return { ms, peakBytes: Number(/peak (\d+)/.exec(stderr)[1]) };
}

/** lnav keeps its settings in the home folder, so it gets a scratch one. */
export function timeLnav(lnav, log, home) {
  return time(lnav, ['-n', '-c', ';select count(*) from all_logs', log], { HOME: home });
}
