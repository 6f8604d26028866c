import { expect, test, vi } from 'vitest';
import { remembering } from '../../server/src/facts/remembering';

const RECORD = {
  kind: 'klog',
  level: 'error',
  form: 'text',
  source: 'a.go:1',
  endColumn: 9,
  message: 'x'.repeat(100),
};

test('a record that keeps coming is read twice', () => {
  const read = vi.fn(({ message }) => message.length);
  const recall = remembering(read);
  expect([1, 2, 3, 4].map(() => recall({ ...RECORD }))).toEqual([100, 100, 100, 100]);
  expect(read).toHaveBeenCalledTimes(2);
});

test.each([
  { message: `y${'x'.repeat(99)}` },
  { message: `${'x'.repeat(98)}yx` },
  { kind: 'formatted' },
  { level: 'warning' },
  { form: 'json' },
  { source: 'a.go:2' },
  { endColumn: 10 },
])('one that differs in %j gets its own answer', (change) => {
  const recall = remembering(JSON.stringify);
  const records = [RECORD, RECORD, { ...RECORD, ...change }];
  expect(records.map((record) => recall(record))).toEqual(records.map((record) => JSON.stringify(record)));
});
