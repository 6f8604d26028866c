import { expect, test } from 'vitest';
import { problemHolders } from '../../client/src/problems/problem-holders';

const log = (uri, more) => ({ uri, log: uri, hasTab: true, ...more });
const view = (uri, more) => ({ uri, log: 'a', isView: true, hasTab: true, ...more });

test.each([
  ['the view in front', [log('a'), view('v'), log('b')], ['a', 'v', 'b'], ['b', 'v']],
  ['the log, back in front', [log('a'), view('v')], ['v', 'a'], ['a']],
  ['the log, if neither has been in front', [log('a'), view('v')], [], ['a']],
  ['the log, once the view is closed', [log('a'), view('v', { hasTab: false })], ['a', 'v'], ['a']],
  [
    'a log with no tab, but no closed view',
    [log('b', { hasTab: false }), view('v', { hasTab: false })],
    ['v'],
    ['b'],
  ],
  [
    'all parts of a compressed log',
    [log('p', { log: 'a' }), log('q', { log: 'a' }), view('v')],
    ['v', 'p'],
    ['p', 'q'],
  ],
])('problems stand on %s', (_, diagnosed, inFront, expected) => {
  expect([...problemHolders(diagnosed, inFront)].sort()).toEqual(expected);
});
