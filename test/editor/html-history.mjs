// The history's HTML in Chromium, offline.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeFolder } from '../support/archives.mjs';
import { HELM_TIMEOUT, jobRun } from '../support/jobs.mjs';
import { failedOpen, times } from '../support/logs.mjs';
import { HOSTILE, htmlOf, open, page, scratch } from './offline-browser.mjs';

const USUAL = { mesh: 8, db: 8, shop: 8 };
const run = (name, ...rest) => writeFolder(join(scratch, name), jobRun(...rest));
const runs = [
  run('monday', USUAL, { day: 10, apiServer: failedOpen(40) }),
  run('tuesday', { mesh: 8, db: 2 }, { day: 11, result: HELM_TIMEOUT }),
  run('friday', { ...USUAL, db: 60 }, { day: 14 }),
];
const cellsOf = (name) => page.getByRole('row', { name }).getByRole('cell');

test('the grid has a column for each run, and tells a run that ended early from one that passed', async () => {
  await open('history.html', htmlOf('history', ...runs.toReversed()));
  assert.equal(await page.locator('.headline').innerText(), '1 of 3 runs failed, with 1 cause.');
  assert.match((await page.getByRole('columnheader').allInnerTexts()).join(), /monday[^]*tuesday[^]*friday/);
  assert.deepEqual(await cellsOf(/^Task "db/).allInnerTexts(), ['·', '✗', '·']);
  assert.deepEqual(await cellsOf(/policy\.acme\.test/).allInnerTexts(), ['▲', '–', '·']);
});

test("an install's bars are as high as it was long, and the keyboard leads to a cell's place", async () => {
  await open('history.html', htmlOf('history', ...runs));
  const bars = await cellsOf(/^db getting slower/)
    .locator('.column')
    .all();
  const [monday, , friday] = await Promise.all(bars.map(async (bar) => (await bar.boundingBox()).height));
  assert.ok(Math.abs(friday / monday - 60 / 8) < 0.3);
  await page.getByRole('button', { name: /^tuesday: Task/ }).press('Enter');
  assert.match(await page.getByRole('status').innerText(), /^tuesday: Task "db.* job-output\.txt:4$/);
});

test('a few runs all stay in view when the page narrows', async () => {
  await open('history.html', htmlOf('history', ...runs));
  await page.setViewportSize({ width: 420, height: 600 });
  await page.waitForFunction(() => {
    const { scrollWidth, clientWidth } = globalThis.document.querySelector('.scroller');
    return scrollWidth <= clientWidth;
  });
});

test('many runs scroll inside the page, and a hostile name stays text', async () => {
  const many = times(28, (day) => run(`build-${day}`, USUAL, { day: day + 1 }));
  const hostile = run(HOSTILE.replaceAll('/', ''), USUAL, { day: 30 });
  await page.setViewportSize({ width: 600, height: 600 });
  await open('many.html', htmlOf('history', ...many, hostile));
  assert.equal(await page.locator('img').count(), 0);
  assert.match(await page.getByRole('columnheader').last().textContent(), /<img src=x/);
  assert.ok((await page.locator('html').evaluate((root) => root.scrollWidth)) <= 600);
});
