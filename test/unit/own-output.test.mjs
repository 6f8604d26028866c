import { describe, expect, test } from 'vitest';
import { reportOf } from '../support/analyse.mjs';
import { reportOfFiles } from '../support/bundles.mjs';
import { log, times } from '../support/logs.mjs';

const at = (second, text) => `2025/03/14 09:00:${String(second).padStart(2, '0')} ${text}`;
const problemsOf = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');
const titlesOf = async (...lines) =>
  problemsOf(await reportOfFiles({ 'paste.txt': log(lines) })).map(({ title }) => title);
const crashLoop = (pod) =>
  `E0314 09:00:50.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"app\\" with CrashLoopBackOff: \\"back-off 10s\\"" pod="shop/${pod}"`;

describe('a paste is an input', () => {
  test.each([
    [
      ['$ kubectl get pods', 'error: You must be logged in to the server (Unauthorized)'],
      /logged in|credentials|authentic/i,
    ],
    [['Error: INSTALLATION FAILED: chart "web" not found', '$ helm list', 'NAME'], /chart "web" not found/],
    [
      ['* Preparing Kubernetes', 'X Exiting due to GUEST_START: no such driver', '* Suggestion: try another'],
      /no such driver/,
    ],
    [
      ['Traceback (most recent call last):', '  File "a.py", line 1, in <module>', "KeyError: 'PORT'"],
      /KeyError: 'PORT'/,
    ],
    [['+ exec /app', '/start.sh: line 9: /app: Permission denied'], /\/app: Permission denied/],
    [['│ Error: no such chart: web   │', '│                             │'], /no such chart: web$/],
    [
      ['initdb: directory "/data" is not empty', 'Create a subdirectory under the mount point.'],
      /is not empty/,
    ],
    [['daemon: URL "ldap://a:tcp://b" is invalid', '*** /run exited with status 1', 'Killing all'], /ldap:/],
    [
      ['ERROR No broker', 'java.net.UnknownHostException: kafka', 'at a.B.c(B.java:1)'].map(
        (line) => `[web-5f94dbc7d-dxhmq web] ${line}`,
      ),
      /^kafka does not resolve/,
    ],
    [['cannot open /data: Permission denied', 'Fatal error, check the logs'], /Permission denied/],
  ])('%j', async (lines, title) => expect(await titlesOf(lines)).toEqual([expect.stringMatching(title)]));

  test('prose that speaks of an error is not', async () => {
    await expect(titlesOf('Dear diary,', 'I failed my exam.')).rejects.toThrow('No logs were found');
  });
});

test.each(['Error: no such cart', '[FATAL] no such cart', '2025-03-14 09:00:01 ERROR no such cart'])(
  'a program that prints "%s" and serves on has no problem',
  async (line) => {
    expect(await titlesOf(at(0, 'listening on :8080'), line, at(2, 'served a cart'))).toEqual([]);
  },
);

describe('a complaint that is repeated', () => {
  const retries = (text) => times(4, (index) => [at(10 * index, text), at(10 * index, 'sleeping')]).flat();

  test('to the end is a finding at any level, in a document as in a bundle', async () => {
    const lines = retries('dial tcp db:5432: connect: connection refused');
    expect(await titlesOf(lines)).toEqual(['db:5432 refuses connections']);
    expect(reportOf(log(lines)).findings).toMatchObject([{ rule: 'call-failing', ongoing: true }]);
    expect(await titlesOf(retries('waiting for the lock'))).toEqual([
      'The process is stuck: waiting for the lock',
    ]);
  });

  test('until it gets through is none', async () => {
    expect(
      await titlesOf(retries('dial tcp db:5432: connect: connection refused'), at(40, 'connected')),
    ).toEqual([]);
  });
});

test('twenty clients of one dead database are one finding, whatever their language', async () => {
  const pods = times(20, (index) => `${'abcdefghijklmnopqrst'[index]}-0`);
  const errors = ['dial tcp db:5432: connect: connection refused', 'Error: connect ECONNREFUSED db:5432'];
  const outputs = pods.map((pod, index) => [
    `pods/shop_${pod}_c997/app/1.log`,
    `2025-03-14T09:00:${10 + index}Z stderr F ${errors[index % 2]}`,
  ]);
  const report = await reportOfFiles({ 'kubelet.log': pods.map(crashLoop), ...Object.fromEntries(outputs) });
  const roots = problemsOf(report).filter(({ causedBy }) => !causedBy);
  expect(roots.map(({ title }) => title)).toEqual(['db:5432 refuses connections']);
});

test("a collector's own error is not the container's", async () => {
  const report = await reportOfFiles({
    'kubelet.log': crashLoop('web-0'),
    'pod-logs/shop/web-0/app.txt': 'Request log error: an error on the server has prevented the request',
  });
  expect(report.findings[0].message).not.toContain('Request log error');
});

test('refused evictions are a disruption budget, and no throttling', () => {
  const refused = (second) =>
    `I0314 09:00:${10 + second}.000001       1 httplog.go:134] "HTTP" verb="POST" URI="/api/v1/namespaces/shop/pods/db-0/eviction" latency="3ms" userAgent="kubectl/v1.30.0" resp=429`;
  expect(reportOf(log(times(30, refused))).findings).toMatchObject([{ rule: 'eviction-blocked' }]);
});
