// What masking costs, and whether that is linear in a record's length.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMS } from '../support/credentials.mjs';
import { info, log } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { median } from './processes.mjs';

const ROUNDS = 3;
const LENGTHS = [20_000, 80_000];
/** What opens a credential, again and again, and never gives one. */
const OPENINGS = [...FORMS.map((form) => form.split('«»')[0]), '\\', '"', 'a.', ' '];

function filterMs(path) {
  const startMs = performance.now();
  const { status } = spawnSync(process.execPath, [EXECUTABLE, 'filter', path, '--redact'], {
    stdio: 'ignore',
  });
  if (status !== 0) throw new Error(`filter failed on ${path}`);
  return performance.now() - startMs;
}

export function measureMasking({ print, scratch }) {
  const [shortMs, longMs] = LENGTHS.map((length) => {
    const path = join(scratch, `openings-${length}.log`);
    writeFileSync(path, log(OPENINGS.map((opening) => info(1, opening.repeat(length / opening.length)))));
    return median(Array.from({ length: ROUNDS }, () => filterMs(path)));
  });
  print(
    'Redacting hostile records of 80 kB',
    `${(longMs / 1000).toFixed(2)} s; ${(longMs / shortMs).toFixed(1)} times those of 20 kB`,
  );
}
