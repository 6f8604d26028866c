// An agent's calls: a second one on the same bundle, and one on each of many bundles.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tar, writeFolder } from '../support/archives.mjs';
import { copiesOf } from '../support/grow-log.mjs';
import { SAMPLE, times } from '../support/logs.mjs';
import { startMcpServer } from '../support/mcp-client.mjs';
import { median, MIB, PROBE } from './processes.mjs';

const ROUNDS = 3;
const PATIENT = { timeout: 600_000 };

const podLogs = (count, bytes) =>
  Object.fromEntries(
    times(count, (pod) => [`pods/a_api-${pod}_c997/api/0.log`, [...copiesOf([SAMPLE], bytes)].join('')]),
  );

async function timeTwoReports(folder) {
  const { client, call } = await startMcpServer({ cwd: folder });
  const time = async () => {
    const startMs = performance.now();
    await call('report', { paths: ['.'] }, PATIENT);
    return performance.now() - startMs;
  };
  const [firstMs, secondMs] = [await time(), await time()];
  await client.close();
  return { firstMs, secondMs };
}

async function peakBytesOver(folder, names) {
  const { client, transport, call } = await startMcpServer({ cwd: folder, nodeFlags: ['--require', PROBE] });
  for (const name of names) await call('report', { paths: [name] }, PATIENT);
  const [[said]] = await Promise.all([once(transport.stderr, 'data'), client.close()]);
  return Number(/peak (\d+)/.exec(said)[1]);
}

export async function measureMcp({ print, scratch }) {
  const folder = writeFolder(join(scratch, 'mcp-bundle'), podLogs(20, 1e6));
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await timeTwoReports(folder));
  const [firstMs, secondMs] = ['firstMs', 'secondMs'].map((name) => median(rounds.map((one) => one[name])));
  print(
    'MCP: a second report on 20 MB, against the first',
    `${secondMs.toFixed(0)} ms, ${(secondMs / firstMs).toFixed(3)} times`,
  );

  const archive = await tar(podLogs(2, 2e5));
  const names = times(100, (index) => `mcp-run-${index}.tar`);
  for (const name of names) writeFileSync(join(scratch, name), archive);
  const [some, all] = [await peakBytesOver(scratch, names.slice(0, 20)), await peakBytesOver(scratch, names)];
  print(
    '  Peak over 100 bundles, against 20',
    `${Math.round(all / MIB)} MiB, ${(all / some).toFixed(2)} times`,
  );
}
