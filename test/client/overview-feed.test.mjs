import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OverviewFeed } from '../../client/src/overview/overview-feed';

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A feed from a server that takes `workMs` to answer, on a clock that only `pass` moves. */
function startFeed({ workMs = 10, failures = 0, answerTo = (ordinal) => ordinal } = {}) {
  const [askedAtMs, delivered, listeners] = [[], [], new Set()];
  const server = {
    onLogRead: (listener) => listeners.add(listener) && { dispose: () => listeners.delete(listener) },
    async request() {
      const ordinal = askedAtMs.push(Date.now());
      await new Promise((resolve) => setTimeout(resolve, workMs));
      if (ordinal <= failures) throw new Error('not open');
      return answerTo(ordinal);
    },
  };
  const feed = new OverviewFeed(server, 'a.log', (overview) => delivered.push(overview));
  const read = (log = 'a.log') => listeners.forEach((listener) => listener(log));
  return { feed, read, askedAtMs, delivered, listeners };
}

test('it fetches at once, and then only when its own log is read', async () => {
  const { read, askedAtMs } = startFeed();
  read('other.log');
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

test('after a failure it waits for the log to be read', async () => {
  const { read, delivered } = startFeed({ failures: 1 });
  await pass(5000);
  expect(delivered).toEqual([]);
  read();
  await pass(10);
  expect(delivered).toEqual([2]);
});

test('an answer that comes after the feed is closed is dropped', async () => {
  const { feed, read, askedAtMs, delivered, listeners } = startFeed();
  read();
  feed.dispose();
  await pass(5000);
  expect([askedAtMs, delivered, listeners.size]).toEqual([[0], [], 0]);
});
