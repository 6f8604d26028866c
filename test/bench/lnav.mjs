// lnav, if it is on PATH, as a measure of what reading a log takes.
import { findProgram } from '../../scripts/find-program.mjs';
import { median, timed } from './processes.mjs';

export const LNAV = findProgram('lnav');
export const WITHOUT_LNAV = 'not measured: lnav is not on PATH';

/** It keeps its settings and history in its home. */
export function queryLnav(sql, log, home) {
  return timed(LNAV, ['-n', '-c', `;${sql}`, '-c', ':write-json-to -', log], {
    HOME: home,
    PATH: process.env.PATH,
  });
}

export function againstLnav(ms, log, home) {
  if (!LNAV) return WITHOUT_LNAV;
  const lnavMs = median([1, 2, 3].map(() => queryLnav('select count(*) from all_logs', log, home).ms));
  return `${(ms / lnavMs).toFixed(1)} times its ${(lnavMs / 1000).toFixed(2)} s`;
}
