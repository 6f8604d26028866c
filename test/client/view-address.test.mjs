import { expect, test } from 'vitest';
import { addressOf, recipeAt } from '../../client/src/views/view-address';

const recipe = { log: 'file:///logs/a%20b.log', query: { contains: '"50%" & #1?', since: 12.5 } };
const pathOf = (name, label) => addressOf(recipe, name, label).path;

test('an address gives back its log and its query', () => {
  expect(recipeAt(addressOf(recipe, 'a b.log', 'some'))).toEqual(recipe);
});

test('the name tells the log and the filter, and ends in .klog once', () => {
  expect(pathOf('a.log', 'plain')).toBe('/a.log (plain).klog');
  expect(pathOf('a.klog', 'plain')).toBe('/a (plain).klog');
});

test('a label makes no folders, and is cut short', () => {
  expect(pathOf('a', 'with /api\\v1?x#y')).toBe('/a (with  api v1 x y).klog');
  expect(pathOf('a', 'x'.repeat(500))).toBe(`/a (${'x'.repeat(60)}).klog`);
});

test('a URI of another scheme is no view, whatever its query', () => {
  expect(recipeAt({ ...addressOf(recipe, 'a', 'b'), scheme: 'git' })).toBeUndefined();
});
