import { expect, test } from 'vitest';
import { comparisonRows } from '../../client/src/tree/comparison-rows';
import { overview } from './overviews.mjs';

const rowOf = (parts) =>
  comparisonRows(
    overview({ goodRuns: { names: ['green'] }, comparison: { phases: [], newMessages: [], ...parts } }),
  )[0];

test('an install that was slower is news, and leads to its line', () => {
  const slower = {
    name: 'ledgerdb',
    change: 'slower',
    own: { line: 7, length: '46 s' },
    usual: { length: '10 s' },
  };
  const row = rowOf({ phases: [{ name: 'gauge', change: 'same' }, slower] });
  expect(row.description).toBe('1 slower');
  expect(row.children()).toMatchObject([
    { label: 'ledgerdb', description: '46 s, usually 10 s', item: { line: 7 } },
  ]);
});

test.each([
  [false, '1 new message'],
  [true, 'nothing new'],
])('a new message that is minor (%s) reads as "%s"', (isMinor, description) => {
  expect(rowOf({ newMessages: [{ label: 'locked', count: 1, isMinor }] }).description).toBe(description);
});
