// What reading an archive costs, and how much of that is its checksums. A format whose program is missing is left out.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCRC32 } from 'hash-wasm';
import { findProgram } from '../../scripts/find-program.mjs';
import { writeGrownLog } from '../support/grow-log.mjs';
import { SAMPLE } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { median, timeReports } from './processes.mjs';

const ROUNDS = 5;
const MEGABYTES = 50;
const SMALL_FILES = 5000;
/** Each packs a tar with the checksum, and without one. */
const COMPRESSORS = [
  ['zstd, XXH64', 'zstd', '--check', '--no-check'],
  ['xz, CRC64', 'xz', '--check=crc64', '--check=none'],
  ['xz, SHA-256', 'xz', '--check=sha256', '--check=none'],
];

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const share = (checkMs, ms) =>
  `${seconds(ms)}; checksums add ${((100 * checkMs) / (ms - checkMs)).toFixed(0)}%`;
const reportMs = (...paths) =>
  timeReports(
    paths.map((path) => [EXECUTABLE, path]),
    ROUNDS,
  ).map(({ ms }) => ms);

export async function measureArchives({ print, scratch }) {
  const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, maxBuffer: Infinity });
  const [log, label] = [join(scratch, 'packed.log'), `${MEGABYTES} MB in`];
  writeGrownLog(log, [SAMPLE], MEGABYTES);
  run('tar', 'cf', 'packed.tar', 'packed.log');
  for (const [name, program, ...options] of COMPRESSORS.filter(([, program]) => findProgram(program))) {
    const paths = options.map((option) => join(scratch, `${program}${option}`));
    paths.forEach((path, index) => writeFileSync(path, run(program, '-1c', options[index], 'packed.tar')));
    const [checkedMs, uncheckedMs] = reportMs(...paths);
    print(`${label} ${name}`, share(checkedMs - uncheckedMs, checkedMs));
  }
  if (findProgram('zip')) {
    run('zip', '-q1', 'packed.zip', 'packed.log');
    print(`${label} zip, CRC32`, share(await crcMs(log), reportMs(join(scratch, 'packed.zip'))[0]));
  }
  print(`${SMALL_FILES} small logs in a folder`, seconds(reportMs(smallLogs(join(scratch, 'small')))[0]));
}

/** A zip cannot be made without its checksums, so they are timed apart. */
async function crcMs(path) {
  const [bytes, crc] = [readFileSync(path), await createCRC32()];
  const once = () => {
    const startMs = performance.now();
    crc.init().update(bytes).digest();
    return performance.now() - startMs;
  };
  return median(Array.from({ length: ROUNDS }, once));
}

function smallLogs(folder) {
  mkdirSync(folder);
  for (let index = 0; index < SMALL_FILES; index += 1)
    writeFileSync(
      join(folder, `${index}.log`),
      `I0314 09:00:00.000001       1 main.go:20] Serving shard ${index}\n`,
    );
  return folder;
}
