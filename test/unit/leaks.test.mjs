// Whatever leaves the program, from logs with planted credentials and hosts.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { reportIn } from '../../server/src/cli/report-formats';
import { formatBaseline } from '../../server/src/compare/saved-baseline';
import { githubAnnotations } from '../../server/src/features/ci/github';
import { readHistory } from '../../server/src/features/history/read-runs';
import { listObjects } from '../../server/src/features/objects/list-objects';
import { objectsAsText, objectsInJson } from '../../server/src/features/objects/object-tables';
import { selectRecords } from '../../server/src/features/query/select-records';
import { staticReport } from '../../server/src/features/report/html';
import { renderReport, reportMask } from '../../server/src/features/report/report';
import { pageAsText } from '../../server/src/features/show/page';
import { show } from '../../server/src/features/show/show';
import { readStatistics } from '../../server/src/features/statistics/read-statistics';
import { PLAIN } from '../../server/src/features/text-layout';
import { baselineOf } from '../../server/src/model/compared';
import { maskFor } from '../../server/src/model/masking';
import { openRun } from '../../server/src/model/open-run';
import { loadSetup } from '../../server/src/model/setup';
import { writeFolder } from '../support/archives.mjs';
import { cri, list } from '../support/cluster.mjs';
import { FORMS } from '../support/credentials.mjs';
import { error, failedClosed, info, log, record } from '../support/logs.mjs';

const root = mkdtempSync(join(tmpdir(), 'kube-klog-leaks-'));
afterAll(() => rmSync(root, { recursive: true }));
const good = writeFolder(join(root, 'good'), { 'a.log': log(info(1, 'Started')) });

const crashed = (message) => ({
  kind: 'Pod',
  metadata: { name: 'web-0', namespace: 'shop' },
  spec: { containers: [{ name: 'app' }] },
  status: {
    phase: 'Running',
    containerStatuses: [
      {
        name: 'app',
        ready: false,
        restartCount: 3,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated: { exitCode: 1, reason: 'Error', message } },
      },
    ],
  },
});

const warning = (message) => ({
  kind: 'Event',
  metadata: { name: 'web-0.1', namespace: 'shop' },
  involvedObject: { kind: 'Pod', name: 'web-0', namespace: 'shop' },
  type: 'Warning',
  reason: 'Failed',
  message,
  lastTimestamp: '2025-03-14T09:00:01Z',
});

/** Each gives the files of a run in which something says this. */
const CARRIERS = [
  (words) => ({ 'a.log': log(record('F', 1, words)) }),
  (words) => ({ 'a.log': log(error(1, words), error(40, words)) }),
  (words) => ({ 'a.log': log(error(1, `"Cannot sync" err=${JSON.stringify(words)} pod="shop/web-0"`)) }),
  (words) => ({ 'a.log': log(info(1, 'Started'), `panic: ${words}`, '', 'goroutine 1 [running]:') }),
  (words) => ({ 'a.log': log(failedClosed(1, words)) }),
  (words) => ({
    'a.log': log(JSON.stringify({ level: 'error', ts: 1741942801, msg: 'Cannot sync', error: words })),
  }),
  (words) => ({
    'pods.json': list(crashed()),
    'pods/shop_web-0_1/app/0.log': log(cri('09:00:01', `Error: ${words}`)),
  }),
  (words) => ({ 'pods.json': list(crashed(words)) }),
  (words) => ({ 'pods.json': list(crashed()), 'events.json': list(warning(words)) }),
  (words) => ({
    'job-output.txt': log(
      '2025-03-14 09:00:00.000001 | TASK [db : Deploy]',
      `2025-03-14 09:00:01.000001 | ci | fatal: [ci]: FAILED! => ${JSON.stringify({ msg: words })}`,
    ),
    'a.log': log(info(1, 'Started')),
  }),
];

/** Every finding and every pod. */
async function pagesOf(run, mask) {
  const { findings, cluster } = run.model;
  const pods = cluster.inventory.all('Pod').length > 0 ? ['Pod/shop/web-0'] : [];
  let text = '';
  for (const what of [...findings.map((_, index) => `F${index + 1}`), ...pods])
    text += pageAsText(await show(run, what, { mask }), PLAIN);
  return text;
}

function objectsOf(model, mask) {
  const queries = model.cluster.inventory.events.length > 0 ? [{}, { kind: 'events' }] : [{}];
  return queries
    .map((query) => {
      const listed = listObjects(model, query, mask);
      return objectsAsText(listed, query, PLAIN) + objectsInJson(listed);
    })
    .join('');
}

async function outputsOf(files, redact) {
  const paths = [writeFolder(join(mkdtempSync(join(root, 'run')), 'logs'), files)];
  const setup = await loadSetup(paths, { config: {}, goodRuns: [good] });
  const run = await openRun(paths, setup);
  const { model } = run;
  const [filtered, mask] = [[], maskFor(model, { redact: true })];
  await selectRecords(run, { level: 'info' }, ({ text }) => filtered.push(mask(text)) > 0);
  const counted = readStatistics(paths, setup, { by: ['template', 'err', 'component'], query: {}, redact });
  const saved = `${paths[0]}.json`;
  writeFileSync(saved, renderReport(model, { format: 'json', name: 'run' }));
  const alone = await loadSetup(paths, { config: {}, goodRuns: [] });
  return {
    text: await reportIn('text', run, { name: 'run', redact }),
    all: await reportIn('text', run, { name: 'run', redact, all: true }),
    junit: await reportIn('junit', run, { name: 'run', redact }),
    github: githubAnnotations(model, reportMask(model, redact)),
    show: await pagesOf(run, reportMask(model, redact)),
    objects: objectsOf(model, reportMask(model, redact)),
    history: JSON.stringify(await readHistory(paths, alone, { redact })),
    historyOfReport: JSON.stringify(await readHistory([saved], alone, { redact })),
    json: renderReport(model, { format: 'json', name: 'run', redact }),
    markdown: renderReport(model, { format: 'markdown', name: 'run', redact }),
    html: JSON.stringify(await staticReport(run, 'run', reportMask(model, redact))),
    baseline: redact ? '' : formatBaseline(baselineOf(run)),
    filter: filtered.join(''),
    stats: JSON.stringify((await counted).statistics.rows),
  };
}

/** Filler on either side moves the planted text across the places where a long message is cut. */
function holdsNone(planted, leak, redact) {
  const filler = fc.integer({ min: 0, max: 120 }).map((count) => 'and so '.repeat(count));
  const property = fc.asyncProperty(
    fc.constantFrom(...CARRIERS),
    filler,
    planted,
    filler,
    async (carrier, before, text, after) => {
      const outputs = await outputsOf(carrier(`${before}${text} ${after}`.trim()), redact);
      for (const [name, output] of Object.entries(outputs)) expect(output, name).not.toMatch(leak);
    },
  );
  return fc.assert(property, {
    seed: 20250314,
    numRuns: Number(process.env.PROPERTY_RUNS ?? 60),
    endOnFailure: true,
  });
}

test(
  'no output has any part of a credential',
  () =>
    holdsNone(
      fc.constantFrom(...FORMS).map((form) => form.replaceAll('«»', 'ZqXv7kQzR4wJxq')),
      /ZqXv|7kQz|wJxq/i,
      false,
    ),
  300_000,
);

test(
  'with redaction, no output has any part of a host or an address',
  () =>
    holdsNone(
      fc.constantFrom(
        'dial tcp: lookup QZ01.QZCORP.EXAMPLE.COM on 10.203.117.249:53: no such host',
        'dial tcp: lookup qzledger on 10.203.117.249:53: no such host',
        'dial tcp 10.203.117.249:5432: connect: connection refused',
        'Failed to pull image "qzharbor.qzcorp.zone/app:2": not found',
        'x509: certificate is valid for qzone, not qztwo',
        'user qzada@qzcorp.com is not known',
      ),
      /qz|203\.117|117\.249/i,
      true,
    ),
  300_000,
);

test.each([
  ['template', 'lookup qzledger on 10.0.0.1:53: no such host'],
  ['err', `${'and so '.repeat(60)}certificate is valid for qzone, not qztwo${' and so'.repeat(18)}`],
])('a row by %s names no host, though it lost the words that show one', async (field, words) => {
  const message = field === 'err' ? `"Synced" err="${words}"` : words;
  const paths = [writeFolder(mkdtempSync(join(root, 'run')), { 'a.log': log(info(1, message)) })];
  const setup = await loadSetup(paths, { config: {}, goodRuns: [] });
  const { statistics } = await readStatistics(paths, setup, { by: [field], query: {}, redact: true });
  expect(statistics.rows[0].key[field]).toMatch(/^(?!.*qz).*host-\d\.example/);
});
