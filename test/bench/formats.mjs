// What other programs' output costs, against klog's.
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { writeGrownLog } from '../support/grow-log.mjs';
import { fixture } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { MIB, timeReports } from './processes.mjs';

const MEGABYTES = 100;
const ROUNDS = 3;

/** An API's requests, with a warning in every 50 and a traceback in every 500. */
export function* osloLog(bytes) {
  for (let index = 0, written = 0; written < bytes; index += 1) {
    const time = new Date(Date.UTC(2025, 2, 14) + index * 20).toISOString().slice(0, -1).replace('T', ' ');
    const id = `${((index * 2654435761) >>> 0).toString(16).padStart(8, '0')}-52d4-4b68-8f13-c6e2d9b4a705`;
    const context = `[None req-${id} 9f314b688f13c6e2d9b4a70552d40a7c 1d83a7c5e9626e20b8d59f3147acb054 - - default default]`;
    const lines = [
      `INFO nova.api.openstack.requestlog ${context} 10.0.0.7 "GET /v2.1/servers/${id}" status: 200 len: 1571 time: 0.08`,
    ];
    if (index % 50 === 0)
      lines.push(`WARNING nova.scheduler ${context} Failed to claim resources for ${id}, retrying`);
    if (index % 500 === 0)
      lines.push(
        `ERROR nova.api ${context} Unexpected exception in API method`,
        'ERROR nova.api Traceback (most recent call last):',
        ...Array(20).fill(
          'ERROR nova.api   File "/var/lib/openstack/nova/api/wsgi.py", line 658, in wrapped',
        ),
        `ERROR nova.api oslo_messaging.exceptions.MessagingTimeout: Timed out waiting for a reply to message ID ${id}`,
      );
    const text = lines.map((line) => `${time} 7 ${line}\n`).join('');
    written += text.length;
    yield text;
  }
}

export async function measureFormats({ print, scratch }) {
  const [oslo, kubelet] = ['oslo.log', 'formats-kubelet.log'].map((name) => join(scratch, name));
  await pipeline(osloLog(MEGABYTES * 1e6), createWriteStream(oslo));
  writeGrownLog(kubelet, [fixture('kubelet-scripted.log')], MEGABYTES);
  const [other, klog] = timeReports(
    [oslo, kubelet].map((path) => [EXECUTABLE, path]),
    ROUNDS,
  );
  print(
    `${MEGABYTES} MB of oslo.log, against kubelet text`,
    `${(other.ms / 1000).toFixed(2)} s, ${Math.round(other.peakBytes / MIB)} MiB; ${(other.ms / klog.ms).toFixed(2)} times`,
  );
}
