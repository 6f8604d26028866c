// npm run bench [-- OPTIONS]. docs/performance.md explains the options and the measures.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  createReadStream,
  createWriteStream,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { writeGrownLog } from '../support/grow-log.mjs';
import { hostileRecord, PIECES, STARTS } from '../support/hostile.mjs';
import { failedOpen, fixture, ROOT, SAMPLE, slowUpdate, start } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { measureArchives } from './archives.mjs';
import { measureDiagnosis } from './diagnosis.mjs';
import { measureFormats } from './formats.mjs';
import { measureHistory } from './history.mjs';
import { againstLnav } from './lnav.mjs';
import { measureMasking } from './masking.mjs';
import { measureMcp } from './mcp.mjs';
import { measureObjects, writePods } from './objects.mjs';
import { measureHoverBesideBundle } from './hover.mjs';
import { measureOutputs } from './outputs.mjs';
import { MIB, timeReports } from './processes.mjs';
import { buildCommit } from './release.mjs';
import { measureRequests } from './requests.mjs';
import { measureAppend, measureBusyWriter, measureOutline, measureReopening } from './server.mjs';

const LAST_RELEASE = 'e05818d';
const ROUNDS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    against: { type: 'string', default: LAST_RELEASE },
    megabytes: { type: 'string', default: '300' },
    kubelet: { type: 'string' },
    json: { type: 'string' },
    requests: { type: 'string' },
    small: { type: 'string', default: join(ROOT, 'samples/kube-apiserver.log') },
    cluster: { type: 'string' },
    only: { type: 'string' },
  },
});
const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));

const print = (measure, result) => console.log(`${measure.padEnd(44)} ${result}`);
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const cost = ({ ms, peakBytes }) => `${seconds(ms)}, ${Math.round(peakBytes / MIB)} MiB`;
const sizeOf = (path) => `${Math.round(statSync(path).size / 1e6)} MB`;

function grow(name, texts, megabytes) {
  writeGrownLog(join(scratch, name), texts, megabytes);
  return join(scratch, name);
}

async function derive(name, chunks) {
  await pipeline(chunks, createWriteStream(join(scratch, name)));
  return join(scratch, name);
}

async function* inCri(path) {
  for await (const line of createInterface({ input: createReadStream(path) }))
    yield `2026-01-01T00:00:00.123456789Z stderr F ${line}\n`;
}

async function* repeated(path, times) {
  for (let copy = 0; copy < times; copy += 1) yield* createReadStream(path);
}

/** In letters, since a template leaves numbers out. */
function* distinctMessages(count) {
  const word = (number) => [...String(number)].map((digit) => 'aeioulmnrs'[digit]).join('');
  for (let index = 0; index < count; index += 1)
    yield `I0314 09:00:00.000001       1 main.go:20] Syncing the ${word(index)} queue\n`;
}

async function startOf(path, bytes) {
  const text = readFileSync(await derive('document.log', createReadStream(path, { end: bytes })), 'utf8');
  return text.slice(0, text.lastIndexOf('\n') + 1);
}

const apiServerTexts = [SAMPLE, fixture('apiserver-1.34.log'), fixture('apiserver-1.20.log')];
const log = positionals[0] ?? grow('apiserver.log', apiServerTexts, Number(values.megabytes));
const release = buildCommit(values.against);

function printAgainstRelease(measure, path, rounds) {
  const [now, before] = timeReports(
    [EXECUTABLE, release].map((executable) => [executable, path]),
    rounds,
  );
  print(
    measure,
    `${cost(now)}; ${(now.ms / before.ms).toFixed(2)} times ${values.against} (${cost(before)})`,
  );
  return now;
}

const PARTS = {
  reports() {
    const logs = {
      'API server text': log,
      'kubelet text': values.kubelet ?? grow('kubelet.log', [fixture('kubelet-scripted.log')], 100),
      'JSON records': values.json ?? grow('json.log', [fixture('apiserver-1.24-short-json.log')], 100),
    };
    for (const [name, path] of Object.entries(logs)) {
      const now = printAgainstRelease(`Report on ${sizeOf(path)} of ${name}`, path, ROUNDS);
      print('  Against lnav counting its lines', againstLnav(now.ms, path, scratch));
    }
  },

  small: () => printAgainstRelease('One small file', values.small, 21),

  cluster: () => printAgainstRelease('A large cluster', values.cluster ?? writePods(scratch, 'YAML'), 3),

  async growth() {
    const wrapped = await derive('cri.log', inCri(log));
    const [plain, cri] = timeReports(
      [log, wrapped].map((path) => [EXECUTABLE, path]),
      3,
    );
    print('Wrapped in CRI, against plain', `${(cri.ms / plain.ms).toFixed(2)} times`);
    rmSync(wrapped);

    const half = await derive('half.log', createReadStream(log, { end: statSync(log).size >> 1 }));
    const fivefold = await derive('fivefold.log', repeated(log, 5));
    const [small, large] = timeReports(
      [half, fivefold].map((path) => [EXECUTABLE, path]),
      3,
    );
    print(
      `Report on ${sizeOf(fivefold)}`,
      `${cost(large)}; ${(large.ms / small.ms).toFixed(1)} times ${sizeOf(half)}`,
    );
  },

  hostile() {
    const records = STARTS.flatMap((lead) => PIECES.map((piece) => [lead, piece]));
    const [short, long] = [10_000, 40_000].map((length) => {
      const path = join(scratch, `hostile-${length}.log`);
      writeFileSync(path, records.map((record) => hostileRecord(...record, length)).join(''));
      return path;
    });
    const [quick, slow] = timeReports(
      [short, long].map((path) => [EXECUTABLE, path]),
      3,
    );
    print(
      `${records.length} hostile records of 40 kB`,
      `${cost(slow)}; ${(slow.ms / quick.ms).toFixed(1)} times those of 10 kB`,
    );
  },

  async streams() {
    const lines = [start(0), failedOpen(5), slowUpdate(9, 900)].flat();
    const paths = [];
    for (const count of [1000, 10_000]) {
      const ofAll = (line) =>
        Array.from({ length: count }, (_, pod) => `[pod/api-${pod}/api] ${line}\n`).join('');
      paths.push(await derive(`streams-${count}.log`, lines.map(ofAll)));
    }
    const [few, many] = timeReports(
      paths.map((path) => [EXECUTABLE, path]),
      3,
    );
    print('10,000 interleaved streams', `${cost(many)}; ${(many.ms / few.ms).toFixed(1)} times 1,000`);
  },

  bundles() {
    const folder = (name, count, megabytes) => {
      const paths = Array.from({ length: count }, (_, pod) =>
        join(scratch, name, `pods/a_api-${pod}_c997/api/0.log`),
      );
      for (const path of paths) {
        mkdirSync(dirname(path), { recursive: true });
        if (megabytes) writeGrownLog(path, apiServerTexts, megabytes);
        else writeFileSync(path, [start(0), failedOpen(5), slowUpdate(9, 900), ''].flat().join('\n'));
      }
      return join(scratch, name);
    };
    const joined = join(scratch, 'joined.log');
    const part = readFileSync(grow('part.log', apiServerTexts, 40));
    for (let copy = 0; copy < 8; copy += 1) appendFileSync(joined, part);
    const [bundle, whole] = timeReports(
      [folder('eight', 8, 40), joined].map((path) => [EXECUTABLE, path]),
      3,
    );
    print(
      '8 logs of 40 MB, against one file',
      `${cost(bundle)}; ${(bundle.ms / whole.ms).toFixed(2)} times ${cost(whole)}`,
    );

    const [few, many] = timeReports(
      [500, 5000].map((count) => [EXECUTABLE, folder(`small-${count}`, count)]),
      3,
    );
    print('5,000 small files', `${cost(many)}; ${(many.ms / few.ms).toFixed(1)} times 500`);
  },

  async baselines() {
    const saved = join(scratch, 'baseline.json');
    execFileSync(
      process.execPath,
      [EXECUTABLE, 'baseline', grow('good.log', apiServerTexts, 1), '--output', saved],
      { stdio: 'ignore' },
    );
    const [plain, against] = timeReports(
      [
        [EXECUTABLE, log],
        [EXECUTABLE, log, '--baseline', saved],
      ],
      3,
    );
    print(
      `${sizeOf(log)} against a saved baseline`,
      `${cost(against)}; ${(against.ms / plain.ms).toFixed(2)} times a plain report`,
    );
    const [distinct] = timeReports(
      [[EXECUTABLE, await derive('distinct.log', distinctMessages(1e6)), '--baseline', saved]],
      1,
    );
    print('A million distinct messages against it', cost(distinct));
  },

  archives: () => measureArchives({ print, scratch }),

  formats: () => measureFormats({ print, scratch }),
  objects: () => measureObjects({ print, scratch }),
  diagnosis: () => measureDiagnosis({ print, scratch }),
  masking: () => measureMasking({ print, scratch }),

  history: () => measureHistory({ print, scratch }),
  outputs: () => measureOutputs({ print, scratch, log }),
  mcp: () => measureMcp({ print, scratch }),
  requests: () => measureRequests({ print, log: values.requests }),

  hover: () => measureHoverBesideBundle({ print, scratch }),

  async editor() {
    const [large, medium] = [await startOf(log, 40e6), await startOf(log, 15e6)];
    for (const [name, executable] of [
      ['now', EXECUTABLE],
      [values.against, release],
    ]) {
      const { openMs, appendMs } = await measureAppend(executable, large, ROUNDS);
      print(`Open 40 MB and hover, ${name}`, seconds(openMs));
      print(
        '  Append a trace and hover it',
        `${appendMs.toFixed(0)} ms, ${(appendMs / openMs).toFixed(3)} of that`,
      );
      const { openMs: readMs, firstMs, againMs } = await measureOutline(executable, medium, ROUNDS);
      print('  First outline of 15 MB', `${firstMs.toFixed(0)} ms, after ${readMs.toFixed(0)} ms of reading`);
      print(
        '  The outline again',
        `${againMs.toFixed(0)} ms, ${(againMs / firstMs).toFixed(2)} of the first`,
      );
    }
    const { aloneMs, busyMs } = await measureBusyWriter(medium, 200, 20);
    print(
      '200 appends to 15 MB, 20 ms apart',
      `hover in ${busyMs.toFixed(0)} ms; ${(busyMs / aloneMs).toFixed(2)} times one alone (${aloneMs.toFixed(0)} ms)`,
    );
    const heaps = (await measureReopening(large, 10)).map((bytes) => (bytes / MIB).toFixed(1));
    print('Server memory after each open and close', `${heaps.join(' ')} MiB`);
  },
};

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
for (const name of values.only?.split(',') ?? Object.keys(PARTS)) await PARTS[name]();
