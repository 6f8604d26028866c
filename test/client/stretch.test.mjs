import { expect, test } from 'vitest';
import { describeStretch, isInView, wholeLog, zoomed } from '../../client/webview/timeline/stretch';
import { at } from './overviews.mjs';

const WHOLE = [0, 1000];

test.each([
  ['in about the middle', undefined, 0.5, 0, [250, 750]],
  ['out, pushed back inside the log', [0, 200], 2, 0, [0, 400]],
  ['out to the whole log', [250, 750], 2, 0, undefined],
  ['out by any amount', [250, 260], Infinity, 0, undefined],
  ['in no further than 10 ms', [500, 510], 0.5, 0, [500, 510]],
  ['sideways', [200, 600], 1, 0.25, [300, 700]],
  ['sideways as far as the end', [550, 950], 1, 0.25, [600, 1000]],
])('zooming %s', (_, zoom, scale, shift, expected) => {
  expect(zoomed(zoom, WHOLE, { scale, shift })).toEqual(expected);
});

test('the moment under the pointer keeps its place', () => {
  expect(zoomed(undefined, WHOLE, { scale: 0.5, aboutMs: 200 })).toEqual([100, 600]);
  expect(zoomed([400, 500], WHOLE, { scale: 2, aboutMs: 475 })).toEqual([325, 525]);
});

test('a log of one moment still has a width', () => {
  expect(wholeLog({ startMs: 5, endMs: 5 })).toEqual([5, 15]);
});

test('whatever overlaps the stretch is in view', () => {
  const shown = (startMs, durationMs) => isInView({ startMs, durationMs }, [100, 200]);
  expect([shown(0, 99), shown(0, 100), shown(0, 900), shown(200, 0), shown(201, 0)]).toEqual([
    false,
    true,
    true,
    true,
    false,
  ]);
});

test.each([
  [2.5, '09:00:00.000 to 09:00:02.500'],
  [90, '09:00:00 to 09:01:30'],
  [86_400, '03-14 09:00 to 03-15 09:00'],
])('a stretch of %d s reads %s', (seconds, expected) => {
  expect(describeStretch([at(0), at(seconds)])).toBe(expected);
});
