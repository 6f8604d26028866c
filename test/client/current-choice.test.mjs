import { expect, test } from 'vitest';
import { chooseCurrent } from '../../client/src/logs/current-choice';

test.each([
  ['the log in front', { front: 'a', previous: 'b', chosen: 'c' }, 'a'],
  ['none in another file', { previous: 'a' }, undefined],
  ['the previous log beside a page', { isBesideLog: true, previous: 'a', chosen: 'c' }, 'a'],
  ['a file that has just been chosen', { front: 'a', chosen: 'c', isNewlyChosen: true }, 'c'],
  ['the chosen file where no log is active', { chosen: 'c', previous: 'a' }, 'c'],
  ['the chosen file in a view of it', { front: 'view', viewed: 'c', chosen: 'c' }, 'c'],
  ['a compressed log in a view of it', { front: 'view', viewed: 'a', isViewedInParts: true }, 'a'],
  ["an overview's own log", { front: 'a', isBesideLog: true, previous: 'b' }, 'a'],
  ['a view of any other log', { front: 'view', viewed: 'a', chosen: 'c' }, 'view'],
  ['the bundle in one of its files', { front: 'a', bundle: 'b', isInBundle: true, chosen: 'c' }, 'b'],
  ['a log that is not of the open bundle', { front: 'a', bundle: 'b' }, 'a'],
  ['the bundle where no log is active', { bundle: 'b', previous: 'a' }, 'b'],
])('the current log is %s', (_, scene, expected) => {
  expect(chooseCurrent(scene)).toBe(expected);
});
