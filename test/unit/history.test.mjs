import { describe, expect, test } from 'vitest';
import { historyOf } from '../../server/src/features/history/history';
import { A_SCREEN, historyTables } from '../../server/src/features/history/history-tables';
import { inOrderOfTime } from '../../server/src/features/history/report-times';
import { summariseReport } from '../../server/src/features/history/run-summary';
import { patternOf, riseIn } from '../../server/src/features/history/trends';
import { renderReport } from '../../server/src/features/report/report';
import { modelOfFiles } from '../support/bundles.mjs';
import { badImage, crashLoop, list } from '../support/cluster.mjs';
import { HELM_TIMEOUT, jobRun } from '../support/jobs.mjs';
import { failedClosed, group, info, log, newCluster, service, slowUpdate, times } from '../support/logs.mjs';

async function summaryOf(files, input) {
  const report = JSON.parse(renderReport(await modelOfFiles(files), { format: 'json', name: '' }));
  return { ...summariseReport(report, ''), name: `run-${input}`, input, isSavedReport: false };
}
const historyOfRuns = async (...runs) => historyOf(await Promise.all(runs.map(summaryOf)), []);
const USUAL = { mesh: 8, db: 8, shop: 8 };

test.each([
  ['xxx', 'always'],
  ['.xx', 'new'],
  ['xx.', 'gone'],
  ['.x.', 'once'],
  ['x.x', 'intermittent'],
])('%s is %s', (marks, pattern) => expect(patternOf([...marks].map((mark) => mark === 'x'))).toBe(pattern));

test.each([
  ['a step', [60, 62, 58, 200], [60, 200]],
  ['a drift', [100, 110, 120, 130, 140, 150, 160, 170, 180], [110, 170]],
  ['noise', [100, 140, 90, 120, 135, 110], undefined],
  ['one slow run among many', [60, 60, 60, 60, 60, 60, 60, 60, 200], undefined],
  ['a few seconds', [2, 2, 2, 9], undefined],
  ['one run', [60], undefined],
])('getting slower: %s', (_, seconds, expected) => {
  const rise = riseIn(
    seconds.map((value) => value * 1000),
    15_000,
  );
  expect(rise && [rise.fromMs / 1000, rise.toMs / 1000]).toEqual(expected);
});

test('runs without a year are ordered across New Year, and among those that have one', () => {
  const ordered = (...starts) =>
    inOrderOfTime(starts.map((start) => ({ start: start && `${start} 09:00:00.000` }))).map(({ start }) =>
      start?.slice(0, -13),
    );
  expect(ordered('01-02', null, '12-30')).toEqual(['12-30', '01-02', undefined]);
  expect(ordered('2026-01-05', '01-02', '2025-12-30')).toEqual(['2025-12-30', '01-02', '2026-01-05']);
});

describe('a run that ended before a finding could happen', () => {
  test('has not reached it, and one that went past it has', async () => {
    const { findings } = await historyOfRuns(
      jobRun({ mesh: 8 }, { day: 1 }),
      jobRun(USUAL, { day: 2 }),
      jobRun(USUAL, { day: 3, apiServer: [failedClosed(26)] }),
    );
    expect(findings).toMatchObject([{ sightings: [{ run: 2 }], notReached: [0], note: 'new in run-2' }]);
  });

  test('a run that finished the last install has passed where another hung', async () => {
    const { findings } = await historyOfRuns(
      jobRun(USUAL, { day: 1 }),
      jobRun({ ...USUAL, shop: 600 }, { day: 2, result: HELM_TIMEOUT }),
    );
    expect(findings[0]).toMatchObject({ sightings: [{ run: 1, isCause: true }], notReached: [] });
  });
});

test('a log that ends during an inner install gives no length for the outer one', async () => {
  const begun = [newCluster(), service(10, 'gate/gate'), service(20, 'mesh/mesh'), group(21, 'mesh.io')];
  const whole = [begun, service(100, 'gate/gate-admin'), service(120, 'db/db')];
  const { installs } = await historyOfRuns({ 'a.log': log(begun) }, { 'a.log': log(whole) });
  expect(installs.find(({ name }) => name === 'gate').lengths.map(({ isOpen }) => isOpen)).toEqual([
    true,
    false,
  ]);
});

test("one cause is one row, whatever its pod's suffix", async () => {
  const kubelet = (pod) => ({
    'kubelet.log': times(9, (index) => crashLoop(`09:0${index}:00`).replace('web-0', pod)),
  });
  const other = { 'kubelet.log': times(9, (index) => badImage(`09:0${index}:30`, 'shop/hook-0')) };
  const { summary, findings } = await historyOfRuns(
    kubelet('web-5d8f7c9b6d-x7k2p'),
    kubelet('web-66bc77f7dd-nxdvt'),
    other,
  );
  expect(summary[0]).toBe('3 of 3 runs failed, with 2 causes.');
  expect(findings[0].sightings).toHaveLength(2);
});

test('one cause is one row, whether or not the objects were collected', async () => {
  const message = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";
  const said = `"Unable to schedule pod; no fit; waiting" pod="shop/web-0" err="${message}"`;
  const logs = { 'kube-scheduler.log': log(times(9, (at) => info(at * 60, said, 'schedule_one.go:1040'))) };
  const objects = list(
    { kind: 'Node', metadata: { name: 'worker-1', labels: { disk: 'hdd' } } },
    {
      kind: 'Pod',
      metadata: { name: 'web-0', namespace: 'shop' },
      spec: { nodeSelector: { disk: 'ssd' }, containers: [{ name: 'web' }] },
      status: { phase: 'Pending', conditions: [{ type: 'PodScheduled', status: 'False', message }] },
    },
  );
  const { runs } = await historyOfRuns(logs, { ...logs, 'objects.json': objects });
  expect(runs.map(({ cause }) => cause)).toEqual(['no-node-fits/shop/web', 'no-node-fits/shop/web']);
});

test('an install is not slower for having been measured another way', async () => {
  const { 'kube-apiserver.log': idle } = jobRun({ ...USUAL, db: 60 }, { day: 2 });
  const quick = jobRun(USUAL, { day: 1 });
  const { installs } = await historyOfRuns(
    { 'job-output.txt': quick['job-output.txt'] },
    { 'kube-apiserver.log': idle },
  );
  expect(installs.find(({ name }) => name === 'db')).toMatchObject({
    lengths: [{ basis: 'task' }, { basis: 'log' }],
    worsening: undefined,
  });
});

test('stalls that grow are said to', async () => {
  const stalled = (day, count) =>
    jobRun(
      { db: 200 },
      {
        day,
        apiServer: times(count, (at) =>
          times(4, (index) => slowUpdate(20 + at * 30 + index / 100, 2000).join('\n')),
        ),
      },
    );
  const { summary } = await historyOfRuns(stalled(1, 0), stalled(2, 1), stalled(3, 6));
  expect(summary.at(-1)).toMatch(/^Storage stalls are getting worse: 12.\d s in run-2\.$/);
});

test('a run of another job is named', async () => {
  const { notices, findings } = await historyOfRuns(
    jobRun(USUAL, { day: 1 }),
    jobRun({ ink: 5, pen: 5 }, { day: 2, result: HELM_TIMEOUT }),
    jobRun(USUAL, { day: 3 }),
  );
  expect(notices).toEqual(['run-1 seems to be of another job than the rest.']);
  expect(findings).toMatchObject([{ note: 'only in another job' }]);
});

test('however many runs and findings there are, the tables fit a screen', async () => {
  const one = await summaryOf(
    jobRun(Object.fromEntries(times(30, (at) => [`app${at}x`, 8])), { result: HELM_TIMEOUT }),
    0,
  );
  const runs = times(300, (at) => ({ ...one, findings: [{ ...one.findings[0], key: `key-${at}` }] }));
  const lines = historyTables(historyOf(runs, []), A_SCREEN).reduce(
    (count, { rows, notes = [] }) => count + rows.length + notes.length + 4,
    0,
  );
  expect(lines).toBeLessThan(40);
});
