// What was last said two hours before the end, in a cluster whose nodes are ready.
import { expect, test } from 'vitest';
import { reportOfFiles } from '../../support/bundles.mjs';
import { error, failedClosed, info, log } from '../../support/logs.mjs';

const NODE = JSON.stringify({
  kind: 'Node',
  metadata: { name: 'n-1' },
  status: { conditions: [{ type: 'Ready', status: 'True' }] },
});
const GREEN_JOB = log(
  '2025-03-14 08:59:00.000000 | TASK [shop : Deploy Helm chart]',
  '2025-03-14 08:59:30.000000 | primary | changed',
);
const timeouts = [0, 60, 120].map((seconds) => error(seconds, 'etcdserver: request timed out'));

async function severityOf(records, more = {}) {
  const files = { 'kube-apiserver.log': log(records, info(7500, 'still up')), 'nodes.json': NODE, ...more };
  return (await reportOfFiles(files)).findings[0].severity;
}

test('is history, except in a CI job', async () => {
  expect(await severityOf(timeouts)).toBe('info');
  expect(await severityOf(timeouts, { 'job-output.txt': GREEN_JOB })).toBe('warning');
});

test('stays an error if a webhook refused a request', async () => {
  expect(await severityOf([failedClosed(0)])).toBe('error');
});
