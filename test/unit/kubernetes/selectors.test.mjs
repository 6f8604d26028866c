import { expect, test } from 'vitest';
import {
  formatSelector,
  matchesNodeTerms,
  matchesSelector,
} from '../../../server/src/cluster/kubernetes/selectors';
import { nameNearest } from '../../../server/src/cluster/kubernetes/similar-names';
import { label } from '../../support/specs.mjs';

test.each([
  ['app=web', 'app', 'In', ['web'], true],
  ['app in (a,b)', 'app', 'In', ['a', 'b'], false],
  ['app!=web', 'app', 'NotIn', ['web'], false],
  ['tier!=db', 'tier', 'NotIn', ['db'], true],
  ['app', 'app', 'Exists', [], true],
  ['constructor', 'constructor', 'Exists', [], false],
  ['!app', 'app', 'DoesNotExist', [], false],
  ['cores>4', 'cores', 'Gt', ['4'], true],
  ['cores<4', 'cores', 'Lt', ['4'], false],
])('%s against app=web,cores=16', (text, key, operator, values, matches) => {
  const selector = [{ key, operator, values }];
  expect(formatSelector(selector)).toBe(text);
  expect(matchesSelector(selector, { app: 'web', cores: '16' })).toBe(matches);
});

test('one node term is enough, and an empty one matches nothing', () => {
  const empty = { labels: [], fields: [] };
  expect(matchesNodeTerms([empty], 'a', {})).toBe(false);
  expect(matchesNodeTerms([empty, { labels: [], fields: [label('metadata.name', 'a')] }], 'a', {})).toBe(
    true,
  );
});

test.each([
  ['cart_service', 'cartservice'],
  ['cartservce', 'cartservice'],
  ['ledger-old', 'ledger'],
  ['mailservice', undefined],
])('%s is meant as %s', (wanted, meant) => {
  expect(nameNearest(wanted, ['cartservice', 'ledger', 'adservice'])).toBe(meant);
});
