import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { WRAPPERS } from '../support/forms.mjs';
import { copiesOf } from '../support/grow-log.mjs';
import { info, log, start, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { busyServer, request, steadily } from '../support/requests.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-stats-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const stats = (args, input) =>
  spawnSync(process.execPath, [EXECUTABLE, 'stats', ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
const jsonOf = (args, input) => JSON.parse(stats([...args, '--format', 'json'], input).stdout);

function folderOf(name, files) {
  writeFolder(join(scratch, name), files);
  return join(scratch, name);
}

const LOG = log(
  start(0),
  steadily(10, 4, 1, (index) => ({ latency: `${index + 1}s` })),
  request(20, { client: 'kubelet', verb: 'WATCH', latency: '7m' }),
);

test('a table is aligned, and has bars', () => {
  expect(stats(['-', '--requests', '--by', 'client,verb'], LOG).stdout).toBe(
    log(
      'client   verb   count    p50    p99    max',
      'agent    LIST       4  2.0 s  4.0 s  4.0 s  ████████████████████',
      'kubelet  WATCH      1      -      -      -  █████',
      '5 records.',
    ),
  );
});

test('a table says what it leaves out', () => {
  const text = log(times(130, (index) => info(index, `"Seen" id=${index}`)));
  expect(stats(['-', '--by', 'id'], text).stdout).toContain('130 records. 30 of them are in smaller rows');
  expect(jsonOf(['-', '--by', 'id'], text).rows).toHaveLength(130);
});

test('CSV cells stay text in a spreadsheet', () => {
  const text = log(request(0, { client: '=1+1' }), request(1, { client: 'a,b' }));
  expect(stats(['-', '--by', 'client', '--format', 'csv'], text).stdout).toBe(
    log('client,count,p50Ms,p99Ms,maxMs', "'=1+1,1,4,4,4", '"a,b",1,4,4,4'),
  );
});

test.each([
  [['--requests', '--slower-than', '3s'], 2],
  [['--requests', '--since', '09:00:13'], 2],
  [['--component', 'kube-apiserver'], 8],
])('the conditions of filter apply: %j', (conditions, total) => {
  expect(jsonOf(['-', '--by', 'level', ...conditions], gzipSync(LOG)).total).toBe(total);
});

test.each(['verb', 'minute'])('copies count once, whole or in part, by %s', (field) => {
  const lines = steadily(0, 30, 1);
  const folder = folderOf(field, {
    'a.log': log(lines.slice(0, 20)),
    'b.log': WRAPPERS.CRI(log(lines.slice(0, 20))),
    'c.log.gz': gzipSync(log(lines.slice(15))),
  });
  expect(jsonOf([folder, '--by', field]).total).toBe(30);
});

test('a file that is large enough for several threads gives what its gzip does', () => {
  const text = [...copiesOf([busyServer()], 70e6)].join('');
  const folder = folderOf('large', { 'a.log': text, 'a.log.gz': gzipSync(text, { level: 1 }) });
  const [plain, packed] = ['a.log', 'a.log.gz'].map((name) =>
    jsonOf([join(folder, name), '--by', 'client,verb']),
  );
  expect(plain).toEqual(packed);
  expect(plain.total).toBe(text.split('\n').length - 1);
}, 120_000);

test.each([
  [['--by', 'sourceIP'], LOG, /No record has the field "sourceIP": choose from level, .*client, .*srcIP/],
  [['--by', 'client,'], LOG, /Name 1 to 8 fields/],
  [[], LOG, /--by/],
  [['--by', 'level'], 'Dear diary\n', /is not a klog log/],
])('%j is refused with a reason', (args, input, reason) => {
  expect(stats(['-', ...args], input)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(reason),
  });
});

test('a log without requests says how to get them', () => {
  expect(stats(['-', '--requests', '--by', 'client'], log(start(0)))).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('-v=3'),
  });
});

test('rows have no credentials, and with --redact no addresses or hosts', () => {
  const text = log(
    info(1, '"Calling" host="ledger01" url="https://bob:hunter2@10.1.2.3/" password="hunter2"'),
  );
  const keyOf = (...flags) => jsonOf(['-', '--by', 'host,url,password', ...flags], text).rows[0].key;
  expect(keyOf()).toEqual({ host: 'ledger01', url: 'https://bob:REDACTED@10.1.2.3/', password: 'REDACTED' });
  expect(keyOf('--redact')).toMatchObject({ host: 'host-1.example', url: 'https://bob:REDACTED@192.0.2.1/' });
});
