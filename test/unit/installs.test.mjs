import { describe, expect, test } from 'vitest';
import { formatBaseline, parseBaseline } from '../../server/src/compare/saved-baseline';
import { overview } from '../../server/src/features/overview/overview';
import { describeLongestInstall, describeTime } from '../../server/src/features/phase-words';
import { compileQuery } from '../../server/src/features/query/query';
import { describeComparison } from '../../server/src/features/short-answer/comparison';
import { jsonReport } from '../../server/src/features/report/json';
import { baselineOf, compared } from '../../server/src/model/compared';
import { modelOfFiles } from '../support/bundles.mjs';
import { list } from '../support/cluster.mjs';
import { helm, HELM_TIMEOUT, jobRun, podEvent, task, timedPod } from '../support/jobs.mjs';
import { info, log, newCluster, service, slowUpdate, times } from '../support/logs.mjs';

function modelOf({ tasks, records, objects }) {
  return modelOfFiles({
    ...(tasks && { 'job-output.txt': log(tasks) }),
    ...(records && { 'kube-apiserver.log': log(newCluster(), records) }),
    ...(objects && { 'objects.json': list(...objects) }),
  });
}
const installsOf = async (run) =>
  jsonReport(await modelOf(run)).phases.filter(({ kind }) => kind === 'install');
const lengthsOf = async (run) =>
  (await installsOf(run)).map(
    ({ name, basis, durationMs, open }) => `${name} ${basis} ${durationMs / 1000}${open ? ' open' : ''}`,
  );

describe('an install has one length', () => {
  const records = [service(11, 'db/db-peer'), service(61, 'shop/shop'), info(100, 'Still here')];
  const objects = [timedPod('db/db-peer-0', { created: 12, ready: 30 })];
  const tasks = [helm('db', 10, 32), helm('shop', 60, 70)];

  test("its task's, else its pods', else the log's", async () => {
    expect(await lengthsOf({ tasks, objects, records })).toEqual(['db task 22', 'shop task 10']);
    expect(await lengthsOf({ objects, records })).toEqual(['db-peer pods 18', 'shop log 39 open']);
    expect(await lengthsOf({ records })).toEqual(['db-peer log 50', 'shop log 39 open']);
  });

  test('one that creates no Service is seen through its task, and takes the blame from the one before', async () => {
    const run = {
      tasks: [helm('shop', 20, 120, HELM_TIMEOUT)],
      records: [records[0], info(50, 'Waiting'), info(125, 'Still here')],
    };
    expect(await lengthsOf(run)).toEqual(['db-peer log 9', 'shop task 100 open']);
    const model = await modelOf(run);
    expect(describeTime(model)).toBe('shop 1 min 40 s (failed), db-peer 9.0 s');
    const { includes } = compileQuery({ phase: 'shop' }, model);
    const kept = [...model.records.between(0, model.records.length)]
      .filter(({ kind }) => kind === 'klog')
      .filter(includes);
    expect(kept.map(({ timeMs }) => (timeMs - model.totals.startMs) / 1000)).toEqual([50]);
  });

  test("a role's later wait is part of it, and other work is not", async () => {
    const tasks = [
      task('my_db : Install packages', 0, 9),
      task('my_db : Upload Helm chart', 9, 10),
      helm('a.b.my_db', 10, 12),
      task('ingress : Apply Ingress', 12, 13),
      task('my_db : Wait until the service is ready', 13, 50),
      task('my_db : Create users', 50, 90),
      task('Install gauge chart', 90, 95),
    ];
    expect(await lengthsOf({ tasks })).toEqual(['my-db task 40', 'gauge task 5']);
  });

  test('a task that only applies something counts if the cluster shows its pods, and is named after them', async () => {
    const tasks = [task('queue : Deploy cluster', 10, 40), task('files : Deploy certificates', 40, 50)];
    const objects = [timedPod('a/queue-shop-server-0', { created: 12, ready: 38 })];
    expect(await lengthsOf({ tasks, objects })).toEqual(['queue-shop task 30']);
  });

  test('a console in another zone is put on the clock of what it installed', async () => {
    const ahead = 5.5 * 3600;
    const [db] = await installsOf({ tasks: [helm('db', ahead + 10, ahead + 32)], objects, records });
    expect(db).toMatchObject({ start: '2025-03-14 09:00:10.000', lengthsMs: { task: 22_000, pods: 18_000 } });
  });

  test('pods that came later, or were ready only after a restart, do not stretch it', async () => {
    const later = timedPod('db/db-peer-1', { created: 400, ready: 420 });
    expect((await lengthsOf({ records, objects: [...objects, later] }))[0]).toBe('db-peer pods 18');
    const restarted = timedPod('db/db-peer-0', { created: 12, ready: 5000 });
    expect((await lengthsOf({ records, objects: [restarted] }))[0]).toBe('db-peer log 50');
  });

  test("with no log and no console, a release's labels show it", async () => {
    const labels = { 'app.kubernetes.io/instance': 'ledger' };
    const objects = [
      timedPod('a/api-0', { created: 5, ready: 50, labels }),
      timedPod('a/other-0', { created: 5, ready: 9 }),
    ];
    expect(await lengthsOf({ objects })).toEqual(['ledger pods 45']);
  });
});

describe('what it waited for', () => {
  const partsOf = async (objects, end = 100, result = undefined) => {
    const [{ parts }] = await installsOf({ tasks: [helm('db', 0, end, result)], objects });
    return parts.map(({ kind, durationMs, about }) =>
      [kind, durationMs / 1000, about].filter(Boolean).join(' '),
    );
  };

  test('each step of the pod that was ready last', async () => {
    const objects = [
      timedPod('a/db-0', { created: 2, ready: 20 }),
      timedPod('a/db-1', { created: 2, scheduled: 10, init: [40, 50], started: 52, ready: 98 }),
      podEvent('a/db-1', 15, 'SuccessfulAttachVolume', 'AttachVolume.Attach succeeded'),
    ];
    expect(await partsOf(objects)).toEqual([
      'other 2',
      'scheduling 8 a/db-1',
      'volume 30 a/db-1',
      'init 10 a/db-1',
      'other 2',
      'readiness 46 a/db-1',
      'other 2',
    ]);
  });

  test('an image, for as long as its Event says', async () => {
    const pulled = 'Successfully pulled image "r.example/main:1" in 20s (1m0s including waiting)';
    const objects = [
      timedPod('a/db-0', { created: 0, started: 70, ready: 100 }),
      podEvent('a/db-0', 70, 'Pulled', pulled),
    ];
    expect(await partsOf(objects)).toEqual(['other 10', 'image 60 a/db-0', 'readiness 30 a/db-0']);
  });

  test('a claim that is not bound is a volume, though it is the scheduler that waits', async () => {
    const unbound = podEvent(
      'a/db-0',
      1,
      'FailedScheduling',
      'pod has unbound immediate PersistentVolumeClaims',
    );
    expect(await partsOf([timedPod('a/db-0', { created: 0, scheduled: 100, ready: 100 }), unbound])).toEqual([
      'volume 100 a/db-0',
    ]);
  });

  const hooks = [
    timedPod('a/db-api-0', { created: 0, init: [1, 92], ready: 100 }),
    timedPod('a/db-init-x', { job: 'db-init', created: 0, finished: 10 }),
    timedPod('a/db-sync-x', { job: 'db-sync', created: 10, finished: 90 }),
  ];

  test('the Jobs for which an init container waited', async () => {
    expect(await partsOf(hooks)).toEqual([
      'job 10 a/db-init',
      'job 80 a/db-sync',
      'init 2 a/db-api-0',
      'readiness 8 a/db-api-0',
    ]);
  });

  test('a pod that was ready only after the task held it up only if the task gave up', async () => {
    const objects = [timedPod('a/db-0', { created: 0, ready: 90 })];
    expect(await partsOf(objects, 30)).toEqual(['other 30']);
    expect(await partsOf(objects, 30, HELM_TIMEOUT)).toEqual(['readiness 30 a/db-0']);
  });

  test('a sentence names the main part, and a stall that fell inside', async () => {
    const records = times(4, (index) => slowUpdate(50 + index / 100, 2000));
    expect(
      describeLongestInstall(await modelOf({ tasks: [helm('db', 0, 100)], objects: hooks, records })),
    ).toBe('db took 1 min 40 s, of which 1 min 20 s in Job db-sync. 1 storage stall (2.0 s) fell inside it.');
  });
});

test('the overview draws the parts, on a clock that covers a console with no log beside it', async () => {
  const objects = [timedPod('a/db-0', { created: 10, ready: 60 })];
  const { startMs, endMs, phases } = overview(await modelOf({ tasks: [helm('db', 10, 60)], objects }));
  expect(endMs - startMs).toBe(50_000);
  expect(phases[0].parts).toMatchObject([{ kind: 'readiness', startMs, durationMs: 50_000 }]);
});

describe('runs are compared like with like', () => {
  const USUAL = { mesh: 8, db: 8, shop: 8 };
  const only = (files, ...names) => Object.fromEntries(names.map((name) => [name, files[name]]));
  async function compare(files, goodFiles) {
    const saved = formatBaseline(baselineOf({ model: await modelOfFiles(goodFiles) }));
    return compared(await modelOfFiles(files), undefined, parseBaseline(saved, 'good.json'));
  }
  const changesOf = async (...runs) =>
    (await compare(...runs)).comparison.phases
      .filter(({ kind }) => kind === 'install')
      .map(({ name, basis, change }) => `${name} ${change} by ${basis}`);

  test('by the best measure that both have', async () => {
    const [slow, good] = [jobRun({ ...USUAL, db: 60 }), jobRun(USUAL)];
    expect(await changesOf(slow, good)).toEqual([
      'mesh same by task',
      'db slower by task',
      'shop same by task',
    ]);
    expect(await changesOf(slow, only(good, 'kube-apiserver.log', 'pods.json'))).toContain(
      'db slower by pods',
    );
    expect(await changesOf(slow, only(good, 'kube-apiserver.log'))).toContain('db slower by log');
    expect(await changesOf(only(slow, 'job-output.txt'), only(good, 'kube-apiserver.log'))).toContain(
      'db unknown by task',
    );
  });

  test("a task's name and the log's are one install", async () => {
    const records = [service(11, 'db/db-peer'), service(31, 'shop/shop'), service(51, 'gauge/gauge')];
    const logged = { 'kube-apiserver.log': log(newCluster(), records) };
    const whole = {
      ...logged,
      'job-output.txt': log(helm('db', 10, 12), helm('shop', 30, 32), helm('gauge', 50, 52)),
    };
    expect((await changesOf(whole, logged))[0]).toBe('db same by log');
    expect((await changesOf(logged, whole))[0]).toBe('db-peer same by log');
  });

  test('the log does not blame an install whose task was quick', async () => {
    const good = only(jobRun(USUAL), 'kube-apiserver.log');
    const hung = {
      'kube-apiserver.log': log(
        newCluster(),
        service(11, 'mesh/mesh'),
        service(24, 'db/db'),
        info(200, 'Still here'),
      ),
      'job-output.txt': log(helm('mesh', 10, 18), helm('db', 23, 31), helm('shop', 36, 190, HELM_TIMEOUT)),
    };
    expect(await changesOf(hung, good)).toEqual([
      'mesh same by log',
      'db unknown by log',
      'shop unknown by task',
    ]);
  });

  test('what the good runs never reached is unknown, and a run that goes on with other installs is not cut short', async () => {
    const model = await compare(
      jobRun({ mesh: 8, new: 8, db: 8, shop: 8, gauge: 8 }),
      jobRun({ mesh: 8, db: 8, csi: 8 }),
    );
    expect(model.comparison.phases.slice(2).map(({ name, change }) => `${name} ${change}`)).toEqual([
      'mesh same',
      'new added',
      'db same',
      'shop unknown',
      'gauge unknown',
      'csi unknown',
    ]);
    expect(describeComparison(model)).toContain('The log does not show the usual install of csi.');
  });
});
