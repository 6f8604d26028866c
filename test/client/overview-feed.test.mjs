import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OverviewFeed } from '../../client/src/overview/overview-feed';
import { LOG_NOT_OPEN } from '../../server/src/protocol';

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A feed from a server that takes `workMs` to answer, on a clock that only `pass` moves. */
function startFeed({ workMs = 10, failures = 0, failure, answerTo = (ordinal) => ordinal } = {}) {
  const [askedAtMs, delivered, listeners] = [[], [], new Set()];
  const server = {
    follow: (_, fetch) => listeners.add(fetch) && { dispose: () => listeners.delete(fetch) },
    async request() {
      const ordinal = askedAtMs.push(Date.now());
      await new Promise((resolve) => setTimeout(resolve, workMs));
      if (ordinal <= failures) throw failure;
      return answerTo(ordinal);
    },
  };
  const feed = new OverviewFeed(server, 'a.log', (overview) => delivered.push(overview));
  const [read, replace] = ['refresh', 'restart'].map(
    (call) => () => listeners.forEach((fetch) => fetch[call]()),
  );
  return { feed, read, replace, askedAtMs, delivered, listeners };
}

test('it fetches at once, and then only when its log is read', async () => {
  const { read, askedAtMs } = startFeed();
  await pass(5000);
  read();
  await pass(5000);
  expect(askedAtMs).toEqual([0, 5000]);
});

test.each([
  [10, 310],
  [100, 1100],
  [2000, 5000],
])('reads during a fetch of %i ms give one more fetch, at %i ms', async (workMs, nextMs) => {
  const { read, askedAtMs, delivered } = startFeed({ workMs });
  for (let count = 0; count < 50; count += 1) read();
  await pass(60_000);
  expect(askedAtMs).toEqual([0, nextMs]);
  expect(delivered).toEqual([1, 2]);
});

test('an overview that has not changed is not delivered again', async () => {
  const { read, askedAtMs, delivered } = startFeed({ answerTo: () => ({ findings: [] }) });
  read();
  await pass(5000);
  expect([askedAtMs.length, delivered.length]).toEqual([2, 1]);
});

test('until the server has the log, it waits', async () => {
  const { read, delivered } = startFeed({ failures: 1, failure: { code: LOG_NOT_OPEN } });
  await pass(5000);
  expect(delivered).toEqual([]);
  read();
  await pass(10);
  expect(delivered).toEqual([2]);
});

test('any other failure is delivered', async () => {
  const { delivered } = startFeed({ failures: 1, failure: new Error('a.log does not exist.') });
  await pass(10);
  expect(delivered).toEqual(['a.log does not exist.']);
});

test('a log that is replaced is fetched without a rest', async () => {
  const { replace, askedAtMs, delivered } = startFeed({ workMs: 200 });
  await pass(250);
  replace();
  await pass(60_000);
  expect([askedAtMs, delivered]).toEqual([
    [0, 250],
    [1, 2],
  ]);
});

test('what was fetched of a replaced log is withdrawn if the next is slow, and dropped if it is on its way', async () => {
  const { read, replace, delivered } = startFeed({ workMs: 2000 });
  await pass(6000);
  read();
  await pass(1000);
  replace();
  await pass(3000);
  expect(delivered).toEqual([1, undefined, 3]);
});

test('an answer that comes after the feed is closed is dropped', async () => {
  const { feed, read, askedAtMs, delivered, listeners } = startFeed();
  read();
  feed.dispose();
  await pass(5000);
  expect([askedAtMs, delivered, listeners.size]).toEqual([[0], [], 0]);
});
