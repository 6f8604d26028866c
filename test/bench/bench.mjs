// npm run bench [-- LOG] [--megabytes N] [--quick]
// Measures the built executable on a log, or on one that it grows, beside lnav where that is installed.
import { createReadStream, createWriteStream, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { findProgram } from '../../scripts/find-program.mjs';
import { writeGrownLog } from '../support/grow-log.mjs';
import { fixture, SAMPLE } from '../support/logs.mjs';
import { median, MIB, timeLnav, timeReport } from './processes.mjs';
import { measureAppend, measureReopening } from './server.mjs';

const ROUNDS = 5;
const DOCUMENT_BYTES = 40e6;

const options = { megabytes: { type: 'string', default: '300' }, quick: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));

const print = (measure, result) => console.log(`${measure.padEnd(44)} ${result}`);
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const sizeOf = (path) => `${Math.round(statSync(path).size / 1e6)} MB`;

async function derive(name, chunks) {
  const path = join(scratch, name);
  await pipeline(chunks, createWriteStream(path));
  return path;
}

async function* inCri(path) {
  for await (const line of createInterface({ input: createReadStream(path) }))
    yield `2026-01-01T00:00:00.123456789Z stderr F ${line}\n`;
}

async function* repeated(path, times) {
  for (let copy = 0; copy < times; copy += 1) yield* createReadStream(path);
}

/** The commands take turns, so that a busy machine slows them alike. */
function alternate(commands, rounds = ROUNDS) {
  const results = Array.from({ length: rounds }, () => commands.map((command) => command()));
  return commands.map((_, index) => ({
    ms: median(results.map((round) => round[index].ms)),
    peakBytes: Math.max(...results.map((round) => round[index].peakBytes ?? 0)),
  }));
}

function printReport(path, { ms, peakBytes }) {
  print(`JSON report on ${sizeOf(path)}`, `${seconds(ms)}, peak ${Math.round(peakBytes / MIB)} MiB`);
}

const [log = join(scratch, 'grown.log')] = positionals;
if (positionals.length === 0)
  writeGrownLog(
    log,
    [SAMPLE, fixture('apiserver-1.34.log'), fixture('apiserver-1.20.log')],
    Number(values.megabytes),
  );
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians of ${ROUNDS} rounds.\n`,
);

const lnav = findProgram('lnav');
const [ours, theirs] = alternate([
  () => timeReport(log),
  ...(lnav ? [() => timeLnav(lnav, log, scratch)] : []),
]);
printReport(log, ours);
print(
  'lnav counting the same records',
  lnav ? `${seconds(theirs.ms)}; we take ${(ours.ms / theirs.ms).toFixed(2)} of its time` : 'not installed',
);

if (!values.quick) {
  const wrapped = await derive('cri.log', inCri(log));
  const [plain, cri] = alternate([() => timeReport(log), () => timeReport(wrapped)]);
  print('Wrapped in CRI, against plain', `${(cri.ms / plain.ms).toFixed(2)} times`);
  rmSync(wrapped);

  const half = await derive('half.log', createReadStream(log, { end: statSync(log).size >> 1 }));
  const fivefold = await derive('fivefold.log', repeated(log, 5));
  const [small, large] = alternate([() => timeReport(half), () => timeReport(fivefold)], 3);
  printReport(fivefold, large);
  print(`${sizeOf(fivefold)} against ${sizeOf(half)}`, `${(large.ms / small.ms).toFixed(1)} times`);

  const start = readFileSync(
    await derive('document.log', createReadStream(log, { end: DOCUMENT_BYTES })),
    'utf8',
  );
  const text = start.slice(0, start.lastIndexOf('\n') + 1);
  const { openMs, appendMs } = await measureAppend(text, ROUNDS);
  print(`Open ${Math.round(text.length / 1e6)} MB and hover`, seconds(openMs));
  print(
    'Append a trace and hover it',
    `${appendMs.toFixed(0)} ms, ${(appendMs / openMs).toFixed(3)} of that`,
  );
  const heaps = (await measureReopening(text, 10)).map((bytes) => (bytes / MIB).toFixed(1));
  print('Server memory after each open and close', `${heaps.join(' ')} MiB`);
}
