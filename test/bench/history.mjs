// A history of many runs, and of many saved reports.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFolder } from '../support/archives.mjs';
import { jobRun } from '../support/jobs.mjs';
import { SAMPLE, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { MIB, timeReports } from './processes.mjs';

const ROUNDS = 3;
const INSTALLS = 30;

/** Each has a length of its own, so that none is taken for a copy. */
function writeRun(scratch, index) {
  const installs = Object.fromEntries(times(INSTALLS, (at) => [`app${at}x`, 10 + index]));
  const files = {
    ...jobRun(installs, { day: 1 + (index % 28) }),
    'earlier/kube-apiserver.log': SAMPLE.repeat(2),
  };
  return writeFolder(join(scratch, `history-run-${index}`), {
    ...files,
    'kubelet.log': `I0314 09:00:00.000001 1 a.go:1] hello\n`.repeat(index + 1),
  });
}

export function measureHistory({ print, scratch }) {
  const runs = times(100, (index) => writeRun(scratch, index));
  const report = JSON.parse(
    execFileSync(process.execPath, [EXECUTABLE, 'report', runs[0], '--format', 'json']),
  );
  const reports = times(1000, (index) => {
    const path = join(scratch, `history-report-${index}.json`);
    writeFileSync(path, JSON.stringify({ ...report, records: { ...report.records, info: index } }, null, 2));
    return path;
  });
  const jobs = [runs.slice(0, 10), runs, reports].map((paths) => [EXECUTABLE, ...paths]);
  const [ten, hundred, saved] = timeReports(jobs, ROUNDS, 'history');
  const against = ({ ms, peakBytes }, other) =>
    `${(ms / 1000).toFixed(2)} s, ${(ms / other.ms).toFixed(2)} times; ${Math.round(peakBytes / MIB)} MiB`;
  print('History of 100 runs, against 10', against(hundred, ten));
  print('  1,000 saved reports, against 100 runs', against(saved, hundred));
}
