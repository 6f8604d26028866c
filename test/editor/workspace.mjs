import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { tar, writeFolder } from '../support/archives.mjs';
import { list, pod } from '../support/cluster.mjs';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import { writeGrownLog } from '../support/grow-log.mjs';
import { HELM_TIMEOUT, jobRun } from '../support/jobs.mjs';
import { error, failedClosed, info, log, newCluster, ROOT, SAMPLE, service } from '../support/logs.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';

const NO_IMAGE = {
  waiting: { reason: 'ErrImagePull', message: 'failed to pull image "r.test/web:2": not found' },
};

/** The files that the editor tests open. */
export async function writeWorkspace(folder, { withLargeFiles = true } = {}) {
  const files = {
    'deploy.txt': SAMPLE,
    'deploy.log.1': SAMPLE,
    'chosen.log': SAMPLE,
    'undetected.txt': SAMPLE,
    'kube-apiserver-cp-1.log': '',
    'notes.txt': 'Dear diary,\nnothing happened.\n',
    'flattened.txt': flatten(SAMPLE),
    'powershell.txt': Buffer.from(`\ufeff${WRAPPERS.CRLF(WRAPPERS.CRI(SAMPLE))}`, 'utf16le'),
    'growing.log': log(info(0, 'a'), failedClosed(1)),
    'hostile.log': log(info(0, 'a'), error(1, '<img src=x onerror=alert(1)> [link](command:x)')),
    'json.log': log('{"ts":1741942800000,"msg":"boom"}'),
    'export.json': WRAPPERS.Docker(SAMPLE),
    'lines.jsonl': log('{"ts":1741942800000,"msg":"boom"}', '{"ts":1741942801000,"msg":"again"}'),
    'kubelet-install.log': log('Reading package lists...', 'Setting up kubelet (1.30.3-1.1) ...'),
    'associated.log': SAMPLE,
    'rotating.log': log(newCluster(), service(10, 'shop/ledgerdb'), info(11, 'first life')),
    'logs.tar.gz': gzipSync(`${'a.log'.padEnd(257, '\0')}${'ustar'.padEnd(255, '\0')}${SAMPLE}`),
    'notes.txt.gz': gzipSync('Dear diary,\nnothing happened.\n'),
    'fatal.log.gz': gzipSync(log('Error: unknown flag: --insecure-port', info(0, 'a'))),
    'old.log.gz': gzipSync(SAMPLE),
    'run.tar.gz': readFileSync(join(ROOT, 'samples/failed-deployment.tar.gz')),
    'red.tar': await tar(FAILED),
    'cut.tar.gz': gzipSync(await tar({ ...HEALTHY, 'z.log': SAMPLE })).subarray(0, -2000),
    'pods.json': list(pod('shop/web-0', { ready: false, container: { state: NO_IMAGE } })),
    'team/a.log': log(info(0, 'a'), failedClosed(1)),
  };
  writeFolder(folder, files);
  writeFolder(join(folder, 'build-1'), jobRun({ mesh: 8, db: 8 }, { day: 10 }));
  writeFolder(join(folder, 'build-2'), jobRun({ mesh: 8, db: 300 }, { day: 11, result: HELM_TIMEOUT }));
  writeFolder(join(folder, 'red'), FAILED);
  writeFolder(join(folder, 'green'), HEALTHY);
  for (const megabytes of withLargeFiles ? [25, 60] : [])
    writeGrownLog(join(folder, `${megabytes}mb.log`), [SAMPLE], megabytes);
}
