import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { foldLanes } from '../../client/webview/timeline/fold-lanes';
import { orderAfterClick, questionOf } from '../../client/webview/statistics/statistics-choices';
import { StatisticsFeed } from '../../client/webview/statistics/statistics-feed';
import { times } from '../support/logs.mjs';

describe('lanes', () => {
  const quiet = (count) => times(count, () => ({ marks: [] }));
  const failing = (count) => times(count, () => ({ marks: [{}] }));
  const etcd = { marks: [], isControlPlane: true };

  test.each([
    ['a few are all shown', [etcd, ...quiet(11)], 12],
    ['among many, the quiet ones are folded', [...failing(2), etcd, ...quiet(30)], 3],
    ['many with findings leave room for the control plane', [...failing(40), etcd], 13],
    ['some are shown though all are quiet', quiet(30), 12],
  ])('%s', (_, lanes, shown) => {
    const { first, rest } = foldLanes(lanes);
    expect([first.length, rest.length]).toEqual([shown, lanes.length - shown]);
    expect(rest).not.toContain(etcd);
  });
});

describe('the statistics table', () => {
  const after = (...clicks) => clicks.reduce(orderAfterClick, { column: 'count' });

  test('asks for names upwards and numbers downwards, and the other way at a second click', () => {
    const orders = [after(0), after(0, 0), after('p99Ms'), after('p99Ms', 'p99Ms')];
    expect(orders.map(({ isAscending }) => isAscending)).toEqual([true, false, false, true]);
  });

  test('asks for requests only where the log has some', () => {
    const choices = { by: ['verb'], requestsOnly: true };
    expect(questionOf(choices, { load: {} }, [1, 2]).query).toEqual({ requests: true, since: 1, until: 2 });
    expect(questionOf(choices, {}).query).toEqual({});
  });
});

describe('asking for statistics', () => {
  const by = (field) => ({ by: [field], query: {} });
  let sent, feed;
  beforeEach(() => {
    vi.useFakeTimers();
    sent = [];
    feed = new StatisticsFeed((message) => sent.push(message));
  });
  afterEach(() => vi.useRealTimers());
  const settleOn = (...questions) => {
    for (const question of questions) feed.want(question);
    vi.runAllTimers();
  };

  test('only the last of quick changes is asked, once', () => {
    settleOn(by('level'), by('verb'));
    settleOn(by('verb'));
    expect(sent).toMatchObject([{ type: 'count', by: ['verb'] }]);
  });

  test('nothing is asked while the table is closed', () => {
    feed.logChanged();
    settleOn(by('level'), undefined);
    expect(sent).toEqual([]);
  });

  test('a late answer to an earlier question is dropped', () => {
    settleOn(by('level'));
    settleOn(by('verb'));
    feed.receive(sent[1].id, 'verbs');
    feed.receive(sent[0].id, 'levels');
    expect(feed.reply).toEqual({ ...by('verb'), answer: 'verbs' });
  });

  test('a growing log gets its answer before it is asked again', () => {
    settleOn(by('level'));
    feed.logChanged();
    vi.runAllTimers();
    feed.receive(sent[0].id, 'levels');
    vi.runAllTimers();
    expect([feed.reply.answer, sent.length]).toEqual(['levels', 2]);
  });
});
