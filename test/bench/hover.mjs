// A hover in one log, alone and while a large bundle is read and analysed.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { writeGrownLog } from '../support/grow-log.mjs';
import { SAMPLE } from '../support/logs.mjs';
import { startServer } from '../support/lsp-client.mjs';
import { median } from './processes.mjs';

const URI = 'file:///hovered.log';
const ON_A_TRACE = { position: { line: 165, character: 5 } };
const INTERVAL_MS = 50;
const [LOGS, MEGABYTES] = [4, 40];

/** They are asked on a schedule, so one long wait counts as often as a user would meet it. */
async function hoverUntil(server, isDone) {
  const times = [];
  while (!isDone(times.length)) {
    const startMs = performance.now();
    times.push(server.request('textDocument/hover', URI, ON_A_TRACE).then(() => performance.now() - startMs));
    await delay(INTERVAL_MS);
  }
  return Promise.all(times);
}

export async function measureHoverBesideBundle({ print, scratch }) {
  const folder = join(scratch, 'beside');
  mkdirSync(folder);
  for (let index = 0; index < LOGS; index += 1)
    writeGrownLog(join(folder, `${index}.log`), [SAMPLE.replaceAll('gatehouse', `gate-${index}`)], MEGABYTES);
  const server = await startServer();
  await server.open(URI, SAMPLE);
  await server.diagnostics(URI);
  const aloneMs = median(await hoverUntil(server, (count) => count === 100));

  const bundle = `kube-klog-bundle:/run?${encodeURIComponent(JSON.stringify([pathToFileURL(folder).href]))}`;
  let isRead = false;
  const reading = server.request('kubeKlog/openBundle', bundle).finally(() => (isRead = true));
  const [beside] = await Promise.all([hoverUntil(server, () => isRead), reading]);
  server.stop();
  print(
    `A hover while ${LOGS * MEGABYTES} MB are analysed`,
    `${median(beside).toFixed(1)} ms; ${(median(beside) / aloneMs).toFixed(2)} times alone; the slowest of ${beside.length} took ${Math.max(...beside).toFixed(0)} ms`,
  );
}
