import { describe, expect, test } from 'vitest';
import { mergeBaselines } from '../../server/src/compare/baseline';
import { NO_CONFIG } from '../../server/src/config/config';
import { compileQuery } from '../../server/src/features/query/query';
import { baselineOf, compared } from '../../server/src/model/compared';
import { formatBaseline, parseBaseline } from '../../server/src/compare/saved-baseline';
import { messageTemplateOf } from '../../server/src/facts/message-template';
import { comparisonTables } from '../../server/src/features/report/comparison-tables';
import { describeComparison } from '../../server/src/features/short-answer/comparison';
import { judged } from '../../server/src/model/judged';
import { underConfig, underSettings } from '../../server/src/model/log-model';
import { tallyTemplates, TemplateCollector } from '../../server/src/compare/templates';
import { Scanner } from '../../server/src/scan/scanner';
import { modelOf } from '../support/analyse.mjs';
import { deployment, USUAL } from '../support/deployments.mjs';
import { error, failedClosed, failedOpen, info, log, times, warning, webhookCall } from '../support/logs.mjs';

function scan(text, sink) {
  const scanner = new Scanner(sink);
  scanner.write(text);
  scanner.end();
}

function runOf(text, limit) {
  const [model, collector] = [modelOf(text), new TemplateCollector(limit)];
  scan(text, collector.add);
  return { model, templates: tallyTemplates(model.records, [collector.result()]) };
}

const baselineFrom = (...texts) => mergeBaselines(texts.map((text) => baselineOf(runOf(text))));

function against(text, ...goodTexts) {
  const { model, templates } = runOf(text);
  return compared(model, templates, baselineFrom(...goodTexts));
}

const changesOf = ({ findings }) => findings.map(({ rule, change }) => `${change} ${rule.id}`);

const crashLoop = (seconds, pod) =>
  error(
    seconds,
    `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"app\\" with CrashLoopBackOff: \\"back-off 10s restarting failed container\\"" pod="${pod}"`,
  );
const refusedClient = (seconds) =>
  error(seconds, `sync "shop/web-5d9c7b6f4" failed with Internal error occurred: ${webhookCall()}`);

describe('a template', () => {
  test.each([
    ['dial tcp 10.0.0.7:443: i/o timeout', 'dial tcp #: i/o timeout'],
    ['dial tcp [fd00::7]:443: connection refused', 'dial tcp [#]:#: connection refused'],
    ['"Sync failed" err="no \\"a\\" on db.acme.org" pod="shop/web"', 'Sync failed: no # on #'],
    ['"Pod started" pod="shop/web" took="3s"', 'Pod started'],
    ['Evicting web-bcdfg and web-7d9f8-x2k4p from kube-system', 'Evicting # and # from kube-system'],
    ['x509: expired at 2025-03-14T09:00:00Z, Fri, 14 Mar 2025', 'x509: expired at #'],
    ['Cannot run &Container{Name:db,Env:[{PIN abc}],}: no such file', 'Cannot run {#}: no such file'],
    ['Lost members [b a c] of volume=data', 'Lost members [#] of volume=#'],
    ['Trace[17]: "Create" verb:POST (total time: 600ms):\nTrace[17]: END', 'Trace: Create'],
    ['Login with password: swordfish', 'Login with password: REDACTED'],
  ])('of %j', (message, template) => expect(messageTemplateOf({ message })).toBe(template));
});

describe('findings', () => {
  test('a healthy run against healthy runs gets one sentence', () => {
    const model = against(
      deployment({ ...USUAL, certs: 14 }, failedOpen(20)),
      deployment(USUAL, failedOpen(22)),
    );
    expect(describeComparison(model)).toEqual([
      'Against 1 good run, nothing that matters is new, worse or slower.',
    ]);
    expect(comparisonTables(model).flatMap(({ rows }) => rows)).toEqual([]);
  });

  test('a new warning leads a known error', () => {
    const model = against(
      deployment(USUAL, failedClosed(20), failedOpen(30)),
      deployment(USUAL, failedClosed(21)),
    );
    expect(changesOf(model)).toEqual(['new webhook-failed-open', 'known webhook-failed-closed']);
    expect(changesOf(underSettings(model)({ rules: {} }))).toEqual(changesOf(model));
  });

  test('a new effect brings its known cause to the front', () => {
    const known = [failedClosed(20), times(30, (index) => crashLoop(12 + index, 'shop/db'))];
    const client = `[pod/kcm/kcm] ${refusedClient(20.1)}\n`;
    const model = against(deployment(USUAL, known) + client, deployment(USUAL, known));
    expect(changesOf(model)).toEqual([
      'known webhook-failed-closed',
      'new webhook-failure-seen-by-client',
      'known container-crash-loop',
    ]);
  });

  test.each([
    ['shop/web-7d9f8b6c5-x2k4p', 'shop/web-5c8d7f9b4-bq7zt'],
    ['kube-system/etcd-ip-10-0-3-17.ec2.internal', 'kube-system/etcd-ip-10-0-9-4.ec2.internal'],
    ['e2e-48213/web', 'e2e-90177/web'],
  ])('a fault of %s is that of %s', (ours, theirs) => {
    const model = against(log(crashLoop(0, ours)), log(crashLoop(0, theirs)));
    expect(changesOf(model)).toEqual(['known container-crash-loop']);
  });

  test('the same fault of another workload is new, and the first is gone', () => {
    const model = against(log(crashLoop(0, 'shop/web')), log(crashLoop(0, 'shop/db')));
    expect(changesOf(model)).toEqual(['new container-crash-loop']);
    expect(model.comparison.gone).toMatchObject([{ key: 'container-crash-loop/shop/db' }]);
  });

  test.each([
    ['many more calls in one moment', times(40, (index) => failedOpen(20 + index / 100)), 'known'],
    ['many more calls over a longer time', times(40, (index) => failedOpen(20 + index / 2)), 'worse'],
    ['calls that fail until the log ends', times(6, (index) => failedOpen(215 + index * 5)), 'worse'],
  ])('%s', (_, lines, change) => {
    const installs = { ...USUAL, shop: 208 };
    const model = against(deployment(installs, lines), deployment(installs, failedOpen(20)));
    expect(changesOf(model)).toEqual([`${change} webhook-failed-open`]);
  });

  test('a fault that every run has to its end is no worse in a longer run', () => {
    const lasting = (count) => log(times(count, (index) => crashLoop(index * 10, 'shop/web')));
    expect(changesOf(against(lasting(100), lasting(10)))).toEqual(['known container-crash-loop']);
  });
});

describe('installs', () => {
  const changed = (installs, ...good) =>
    against(deployment(installs), ...good.map((one) => deployment(one)))
      .comparison.phases.filter(({ change }) => change !== 'same')
      .map(({ name, change }) => `${name} ${change}`);
  const withCerts = (certs) => ({ ...USUAL, certs });

  test.each([
    [44, [8], ['certs slower']],
    [20, [8], []],
    [110, [60], []],
    [70, [8, 40], []],
    [8, [60, 70], ['certs faster']],
  ])('%d s against %j', (seconds, usual, changes) =>
    expect(changed(withCerts(seconds), ...usual.map(withCerts))).toEqual(changes),
  );

  test('a slower one is put into words', () =>
    expect(describeComparison(against(deployment(withCerts(44)), deployment()))).toContain(
      'certs took 44.0 s, usually 8.0 s.',
    ));

  test('one that was skipped is missing, and its time is not blamed on the one before', () =>
    expect(changed({ mesh: 40, ledger: 8, shop: 8 }, USUAL)).toEqual(['mesh unknown', 'certs missing']));

  test('one that only some good runs have is not missing', () => {
    const fewer = { mesh: 8, ledger: 8, shop: 8 };
    expect(changed(fewer, USUAL, fewer)).toEqual([]);
  });

  test('those after the end of a short run are unknown', () =>
    expect(changed({ mesh: 8, certs: 90 }, USUAL)).toEqual([
      'certs slower',
      'ledger unknown',
      'shop unknown',
    ]));

  test('how long the log goes on after the last one does not count', () =>
    expect(changed({ ...USUAL, shop: 90 }, USUAL)).toEqual(['shop unknown']));

  test('other installs mean another job', () =>
    expect(describeComparison(against(deployment({ queue: 8, mail: 8 }), deployment()))[0]).toMatch(
      /another job/,
    ));
});

describe('messages', () => {
  test('a new one is counted, and its records can be told', () => {
    const text = deployment(USUAL, error(20, 'Shard 3 is stuck'), error(30, 'Shard 9 is stuck'));
    const model = against(text, deployment());
    expect(model.comparison.newMessages).toMatchObject([
      { template: 'Shard # is stuck', level: 'error', count: 2, place: { line: 6 }, isMinor: false },
    ]);
    const lines = [];
    const { includes } = compileQuery({ newMessages: true }, model);
    scan(text, (record) => includes(record) && lines.push(record.line));
    expect(lines).toEqual([6, 8]);
  });

  test('noise that a rule knows is not new', () => {
    const noise = warning(3, 'Skipping API apps/v1beta1 because it has no resources.');
    expect(against(deployment(USUAL, noise), deployment()).comparison.newMessages).toEqual([]);
  });

  test('past the limit, chatter leaves room for an error, and the rest is owned up to', () => {
    const chatter = ['one', 'two', 'three'].map((word) => info(0, word));
    const { model, templates } = runOf(log(chatter, error(1, 'Broken')), 2);
    expect(templates.counts.map(({ template }) => template)).toEqual(['one', 'two', 'Broken']);
    expect(describeComparison(compared(model, templates, baselineFrom(deployment()))).at(-1)).toMatch(
      /1 record.* left out/,
    );
  });
});

describe('a saved baseline', () => {
  const texts = [deployment(USUAL, failedOpen(20)), deployment({ ...USUAL, certs: 12 }, failedClosed(20))];

  test('holds all that the runs gave, in whichever order', () => {
    const saved = formatBaseline(baselineFrom(...texts));
    expect(parseBaseline(saved, 'saved')).toEqual(baselineFrom(...texts));
    expect(formatBaseline(baselineFrom(...texts.toReversed()))).toBe(saved);
  });

  test('holds no secret, address or host', () => {
    const lines = [
      error(20, 'Cannot reach postgres://app:hun!terpass@db.acme.org/ledger from 10.1.2.3'),
      error(21, 'Login failed with password=swordfish'),
    ];
    const saved = formatBaseline(baselineFrom(deployment(USUAL, lines)));
    expect(saved).toContain('Login failed with');
    expect(saved).not.toMatch(/terpass|swordfish|acme|10\.1\.2\.3/);
  });
});

describe("a team's configuration", () => {
  const rulesOf = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule.id}`);

  test.each([
    ['shop/web', 1],
    ['web', 1],
    ['shop/w*-x2k4p', 1],
    ['*', 1],
    ['we', 0],
    ['mail/*', 0],
  ])('an ignore of %s takes %d', (subject, count) => {
    const ignores = [{ rule: 'container-crash-loop', subject, reason: 'Flaky' }];
    const model = underConfig(modelOf(log(crashLoop(0, 'shop/web-7d9f8b6c5-x2k4p'))), { rules: {}, ignores });
    expect([model.ignored.length, model.findings.length]).toEqual([count, 1 - count]);
  });

  test("an ignored cause's effect stands alone, and its messages are no news", () => {
    const text = `${deployment(USUAL, failedClosed(20))}[pod/kcm/kcm] ${refusedClient(20.1)}\n`;
    const ignores = [{ rule: 'webhook-failed-closed', reason: 'A race' }];
    const own = runOf(text);
    const goodRuns = [{ baseline: baselineFrom(deployment()), losses: [] }];
    const model = judged(own.model, own.templates, {
      config: { ...NO_CONFIG, ignores },
      goodRuns,
      leftOut: [],
    });
    expect(model.findings).toMatchObject([
      { rule: { id: 'webhook-failure-seen-by-client' }, causedBy: undefined },
    ]);
    expect(describeComparison(model)[0]).toBe('Against 1 good run: 1 new problem, 1 new message.');
  });

  test("the user's settings win for the rules that they name", () => {
    const rules = { 'webhook-failed-closed': 'off', 'webhook-failed-open': 'info' };
    const model = underConfig(modelOf(deployment(USUAL, failedClosed(20), failedOpen(30))), {
      rules,
      ignores: [],
    });
    expect(rulesOf(model)).toEqual(['info webhook-failed-open']);
    expect(rulesOf(underSettings(model)({ rules: { 'webhook-failed-closed': 'warning' } }))).toEqual([
      'warning webhook-failed-closed',
      'info webhook-failed-open',
    ]);
  });

  test('a raised severity does not make a known finding worse', () => {
    const text = deployment(USUAL, failedOpen(20));
    const { model, templates } = runOf(text);
    const raised = underConfig(model, { rules: { 'webhook-failed-open': 'error' }, ignores: [] });
    expect(compared(raised, templates, baselineFrom(text)).findings).toMatchObject([
      { severity: 'error', change: 'known' },
    ]);
  });
});
