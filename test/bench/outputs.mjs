// Every format of a report from one read.
import { join } from 'node:path';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { timeReports } from './processes.mjs';

const ROUNDS = 5;
const ENDINGS = ['txt', 'md', 'json', 'html', 'xml'];

export function measureOutputs({ print, scratch, log }) {
  const jobOf = (endings) => [
    EXECUTABLE,
    log,
    ...endings.flatMap((ending) => ['--output', join(scratch, `outputs.${ending}`)]),
  ];
  const [one, five] = timeReports([jobOf(['json']), jobOf(ENDINGS)], ROUNDS);
  print(
    'Five outputs, against one',
    `${(five.ms / 1000).toFixed(2)} s, ${(five.ms / one.ms).toFixed(2)} times`,
  );
}
