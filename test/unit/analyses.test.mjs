import { describe, expect, test } from 'vitest';
import { dateDays, formatDateTime, midnightOf } from '../../server/src/analysis/calendar';
import { findBursts, silencesBetween } from '../../server/src/analysis/phases/bursts';
import { gatherEvidence } from '../../server/src/analysis/phases/evidence';
import { inferInstalls } from '../../server/src/analysis/phases/installs';
import { inferPhases } from '../../server/src/analysis/phases/phases';
import { endingOf } from '../../server/src/analysis/run';
import { findRuns } from '../../server/src/analysis/runs';
import { countRecords, problemRate } from '../../server/src/analysis/totals';
import { clientsOf, clusterTraces, isStall } from '../../server/src/analysis/trace-clusters';
import { tallyRequests } from '../../server/src/analysis/trace-tallies';
import { incidentOf, serviceCreations, totalByWebhook } from '../../server/src/analysis/webhook-incidents';
import { factsOf, frozen, place, recordsOf, runOf } from '../support/tables.mjs';

describe('the calendar', () => {
  const calendarOf = (...days) =>
    dateDays(
      frozen(
        days.map(([stream, month, dayOfMonth, more], index) => ({
          index,
          stream,
          month,
          dayOfMonth,
          ...more,
        })),
      ),
    );
  const datesOf = (...days) => {
    const calendar = calendarOf(...days);
    return calendar.midnightsMs.map((timeMs) => formatDateTime(calendar, timeMs).split(' ')[0]);
  };

  test('a year that comes late dates the days before it', () => {
    expect(datesOf(['', 12, 31], ['', 1, 1], ['', 1, 1, { year: 2025 }])).toEqual([
      '2024-12-31',
      '2025-01-01',
      '2025-01-01',
    ]);
  });

  test("a trace's year outranks a wrapper's", () => {
    expect(datesOf(['', 3, 13, { likelyYear: 2026 }], ['', 3, 14, { year: 2024 }])).toEqual([
      '2024-03-13',
      '2024-03-14',
    ]);
  });

  test('each stream has its own year', () => {
    expect(datesOf(['a', 11, 20, { year: 2025 }], ['b', 3, 14, { year: 2023 }], ['a', 11, 21])).toEqual([
      '2025-11-20',
      '2023-03-14',
      '2025-11-21',
    ]);
  });

  test('a stream borrows a year only from one that was written about then', () => {
    expect(datesOf(['a', 1, 1, { year: 2025 }], ['b', 12, 31], ['c', 6, 1])).toEqual([
      '2025-01-01',
      '2024-12-31',
      '06-01',
    ]);
  });

  test('a date without a year is the one nearest to the log', () => {
    expect(midnightOf(calendarOf(['', 1, 1, { year: 2025 }]), undefined, 12, 31)).toBe(-86_400_000);
  });
});

describe('totals', () => {
  test('only records with a header are counted', () => {
    const records = frozen(recordsOf([5], [3, { level: 'error' }], [9, { kind: 'crash', level: 'fatal' }]));
    expect(countRecords(records)).toMatchObject({
      byLevel: { info: 1, warning: 0, error: 1, fatal: 0 },
      startMs: 3000,
      endMs: 5000,
      lastLine: 2,
    });
  });

  test('time that runs backwards in a stream is newest first, and a step back to another stream is not', () => {
    const times = [9, 7, 5, 3, 1];
    expect(countRecords(recordsOf(...times.map((time) => [time]))).isNewestFirst).toBe(true);
    expect(
      countRecords(recordsOf(...times.map((time) => [time, { stream: `s${time}` }]))).isNewestFirst,
    ).toBe(false);
  });

  test('the rate of problems widens its buckets to fit their budget', () => {
    const records = frozen(
      recordsOf([0, { level: 'warning' }], [1, { level: 'error' }], [2], [3, { level: 'error' }]),
    );
    expect(problemRate(records, 2)).toMatchObject({
      bucketMs: 2000,
      buckets: [
        { warnings: 1, errors: 1 },
        { warnings: 0, errors: 1 },
      ],
    });
  });
});

describe('runs', () => {
  const START = { kind: 'start', signature: 'server.go version', component: 'kube-apiserver' };

  test('a second start under one pid is a second run', () => {
    const milestones = factsOf(
      [0, 0, START],
      [1, 1, { kind: 'ready' }],
      [2, 60, START],
      [3, 61, { kind: 'exit' }],
    );
    const { runs } = findRuns(frozen(recordsOf([0], [1], [60], [61])), frozen(milestones));
    expect(runs.map(endingOf)).toEqual(['abrupt', 'failed-start']);
  });

  test('streams that take turns each keep their own records', () => {
    const [a, b] = [{ stream: 'a' }, { stream: 'b' }];
    expect(findRuns(recordsOf([0, a], [1, b], [2, a], [3, a]), []).runs.map(({ spans }) => spans)).toEqual([
      [
        { from: 0, to: 1 },
        { from: 2, to: 4 },
      ],
      [{ from: 1, to: 2 }],
    ]);
  });

  test('any number of streams may take turns', () => {
    const round = Array.from({ length: 500 }, (_, index) => [0, { stream: `pod-${index}` }]);
    expect(findRuns(recordsOf(...round, ...round), []).runs).toHaveLength(500);
  });
});

describe('bursts', () => {
  test('a silent minute parts two bursts, and one that only registers groups is marked', () => {
    const bursts = findBursts(frozen(recordsOf([0], [59], [130])), runOf(2, 130), {
      additions: [],
      registrations: [2],
    });
    expect(bursts).toMatchObject([
      { endMs: 59_000, onlyRegisters: false },
      { endMs: 130_000, onlyRegisters: true },
    ]);
    expect(silencesBetween(bursts)).toMatchObject([{ before: { ordinal: 2 }, durationMs: 71_000 }]);
  });

  test('the wait for an install runs out even in a log that is never silent', () => {
    const records = recordsOf(...Array.from({ length: 40 }, (_, index) => [index * 30]));
    const bursts = findBursts(records, runOf(39, 1170), { additions: [0], registrations: [] });
    expect(bursts.map(({ start, isAfterWait }) => [start.timeMs, isAfterWait])).toEqual([
      [0, false],
      [930_000, true],
    ]);
  });
});

describe('installs and phases', () => {
  const registered = (group) => ({ kind: 'group-registered', group });
  const service = (name) => ({ kind: 'service', name, addresses: '' });
  const changes = frozen(
    factsOf(
      [0, 0, { kind: 'serving' }],
      [1, 1, registered('replayed.io')],
      [2, 20, registered('known.io')],
      [3, 30, registered('ink.io')],
      [4, 32, service('a/ink-webhook')],
      [5, 50, service('b/pen')],
    ),
  );
  const evidence = frozen(gatherEvidence(changes, frozen(new Set(['known.io']))));

  test('groups that are replayed or known already are no evidence', () => {
    expect(evidence).toMatchObject({
      groups: [{ name: 'ink.io' }],
      additions: [3, 4, 5],
      registrations: [1, 2, 3],
    });
    expect([...evidence.knownGroups]).toEqual(['known.io', 'replayed.io', 'ink.io']);
  });

  test('a group joins the Service that shares its name', () => {
    expect(inferInstalls(evidence).map(({ name, groups }) => [name, groups.length])).toEqual([
      ['ink', 1],
      ['pen', 0],
    ]);
  });

  test('a phase lasts until the next, and resumes at a failed call to its Service', () => {
    const bursts = frozen([{ start: place(0), endMs: 70_000, isAfterWait: false, onlyRegisters: false }]);
    const failedCalls = frozen([{ name: 'a/ink-webhook', place: place(6, 60) }]);
    expect(inferPhases(frozen(runOf(7, 70)), evidence, bursts, failedCalls)).toMatchObject([
      { kind: 'activity', durationMs: 30_000 },
      {
        name: 'ink',
        durationMs: 20_000,
        segments: [{ endOrdinal: 5 }, { start: { ordinal: 6 }, endOrdinal: 8 }],
      },
      { name: 'pen', durationMs: 20_000, isOpen: true },
    ]);
  });
});

describe('traces', () => {
  const request = (client, totalMs, etcdMs = 0) => ({
    role: 'request',
    client,
    totalMs,
    etcdMs,
    mentionsEtcd: etcdMs > 0,
  });
  const traces = frozen(
    factsOf(
      [0, 5, request('helm', 600)],
      [1, 8, request('kubelet', 600)],
      [2, 10, request('kubelet', 6000, 5900)],
      [3, 20, request('helm', 700)],
    ),
  );

  test('those that touch are a cluster, which is a stall if one waited on etcd', () => {
    const clusters = clusterTraces(traces);
    expect(
      clusters.map((cluster) => [cluster.startMs, cluster.endMs, isStall(cluster), clientsOf(cluster)]),
    ).toEqual([
      [4000, 10_000, true, ['kubelet', 'helm']],
      [19_300, 20_000, false, ['helm']],
    ]);
  });

  test('a tally stands at its slowest request', () => {
    expect(tallyRequests(traces.slice(1), ({ client }) => client)).toMatchObject([
      { name: 'kubelet', count: 2, slowest: { place: { ordinal: 2 } } },
      { name: 'helm', count: 1 },
    ]);
  });
});

describe('webhook incidents', () => {
  const call = (cause, isEcho) => ({
    name: 'a.test',
    outcome: 'failed-open',
    cause,
    isEcho,
    service: 'acme/hook',
  });
  const messages = frozen(
    factsOf(
      [2, 2, call('service-not-found', false)],
      [3, 2, call('service-not-found', true)],
      [6, 9, call('timeout', true)],
    ),
  );
  const hook = { kind: 'service', name: 'acme/hook' };
  const incident = incidentOf(messages, serviceCreations([factsOf([5, 5, hook]), factsOf([0, 0, hook])]));

  test('an echo counts only without its warning, and a missing Service is the one created next', () => {
    expect(incident).toMatchObject({ calls: 2, lastCall: { ordinal: 6 }, serviceCreated: { ordinal: 5 } });
  });

  test("a webhook's incidents add up", () => {
    expect(totalByWebhook(frozen([incident, { ...incident, outcome: 'denied' }]))).toEqual([
      { name: 'a.test', failedOpen: 2, failedClosed: 0, denied: 2, causes: ['service-not-found', 'timeout'] },
    ]);
  });
});
