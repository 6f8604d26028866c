// Counts a large log's requests by client and verb, beside lnav's SQL for the same table if lnav is on PATH.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeGrownLog } from '../support/grow-log.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { busyServer } from '../support/requests.mjs';
import { LNAV, queryLnav, WITHOUT_LNAV } from './lnav.mjs';
import { median, MIB, PROBE, timed, timeReports } from './processes.mjs';

const ROUNDS = 5;
const SQL = String.raw`select regexp_match('userAgent="([^/"]*)', log_body) as client,
  regexp_match('verb="(\w+)"', log_body) as verb, count(*) as count from glog_log group by client, verb`;

const linesOf = (rows) => rows.map(({ client, verb, count }) => `${client} ${verb} ${count}`).sort();

function countWithStats(log) {
  const args = ['stats', log, '--requests', '--by', 'client,verb', '--format', 'json'];
  const { ms, output, stderr } = timed(process.execPath, ['--require', PROBE, EXECUTABLE, ...args]);
  const peakBytes = Math.max(...[...stderr.matchAll(/peak (\d+)/g)].map(([, bytes]) => Number(bytes)));
  return { ms, peakBytes, counts: linesOf(output.rows.map(({ key, count }) => ({ ...key, count }))) };
}

function countWithLnav(log, home) {
  const { ms, output } = queryLnav(SQL.replace('\n', ''), log, home);
  return { ms, counts: linesOf(output) };
}

/** Without a log it makes one of this size. `print` takes a measure and its result. */
export function measureRequests({ print, megabytes = 300, log: given }) {
  const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-bench-'));
  try {
    const log = given ?? join(scratch, 'requests.log');
    if (!given) writeGrownLog(log, [busyServer()], megabytes);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      own: countWithStats(log),
      other: LNAV && countWithLnav(log, scratch),
    }));
    const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
    const cost = ({ ms, peakBytes }) => `${seconds(ms)}, ${Math.round(peakBytes / MIB)} MiB`;
    const ms = median(rounds.map(({ own }) => own.ms));
    const peakBytes = Math.max(...rounds.map(({ own }) => own.peakBytes));
    print(
      `${Math.round(statSync(log).size / 1e6)} MB of requests by client and verb`,
      cost({ ms, peakBytes }),
    );
    if (LNAV) {
      for (const { own, other } of rounds) assert.deepEqual(own.counts, other.counts);
      const lnavMs = median(rounds.map(({ other }) => other.ms));
      print('  Against lnav', `${(ms / lnavMs).toFixed(2)} times its ${seconds(lnavMs)}, with equal counts`);
    } else print('  Against lnav', WITHOUT_LNAV);
    print('  A report on them', cost(timeReports([[EXECUTABLE, log]], 3)[0]));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
