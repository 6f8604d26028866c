import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BudgetedList } from '../../server/src/analysis/budget';

test('a list keeps what matters most, the earlier of equals, and counts the rest', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { maxLength: 60, size: 'max' }), (scores) => {
      const items = scores.map((score, index) => ({ score, index }));
      const list = new BudgetedList(5, ({ score }) => score);
      for (const item of items) list.add(item);
      const best = items.toSorted((a, b) => b.score - a.score).slice(0, 5);
      expect(list.trim()).toEqual(items.filter((item) => best.includes(item)));
      expect(list.omitted).toBe(items.length - best.length);
    }),
    { seed: 20250314 },
  );
});
