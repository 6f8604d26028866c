// Clicks through each feature in real VS Code.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { log, service } from '../../support/logs.mjs';
import {
  answer,
  clickProblem,
  cursorOn,
  drawnOverview,
  editorLines,
  notification,
  openFile,
  pick,
  runCommand,
  showOverviewOf,
  startsWith,
  statusOf,
  usePalette,
} from '../screen.mjs';
import { folder, page } from '../session.mjs';

test('errors, warnings, info and headers each have their own colour', async () => {
  await openFile('deploy.txt');
  await statusOf('deploy.txt').waitFor();
  await usePalette(':152', 'Go to line 152');
  const colourOf = (line, word) =>
    editorLines()
      .filter({ hasText: line })
      .locator('span[class^="mtk"]', { hasText: word })
      .first()
      .evaluate((span) => span.ownerDocument.defaultView.getComputedStyle(span).color);
  // Until the grammar has run, a line is a single span.
  await editorLines().locator('span[class^="mtk"]', { hasText: /^E$/ }).first().waitFor();
  const colours = [
    colourOf(/^I1225/, 'quota'),
    colourOf(/^W1225/, 'Failed'),
    colourOf(/^E1225/, 'failed'),
    colourOf(/^E1225/, '08:48'),
  ];
  assert.equal(new Set(await Promise.all(colours)).size, colours.length);
});

test('a JSON error is red, though only the server can tell its level', async () => {
  await openFile('json.log');
  await page.waitForFunction(() =>
    [...globalThis.document.querySelectorAll('.view-line span span')].some((span) => {
      const [red, green] = globalThis.getComputedStyle(span).color.match(/\d+/g);
      return span.textContent.includes('boom') && red > 200 && green < 110;
    }),
  );
});

test('a click in the overview reveals the line, and the cursor shows on the timeline', async () => {
  const overview = await showOverviewOf('deploy.txt');
  await clickProblem('webhook.certsmith.example.io');
  await cursorOn(141);
  await overview.locator('line.cursor[visibility="visible"]').waitFor({ state: 'attached' });
  await overview.locator('.phase', { hasText: 'gatehouse' }).press('Enter');
  await cursorOn(149);
});

test('the overview opens with the answer, and information is folded', async () => {
  const overview = await showOverviewOf('deploy.txt');
  await overview.locator('h1 + .answer .headline').waitFor();
  await overview.locator('.answer .next-step', { hasText: /^Next: \w/ }).waitFor();
  const information = overview.locator('section', {
    has: overview.locator('h2', { hasText: 'Information' }),
  });
  assert.equal(await information.locator('.finding-row').count(), 0);
  await information.getByRole('button', { name: /^Show \d+$/ }).click();
  await information.locator('.finding-row').first().waitFor();
});

test('the overview grows with its log, and log text stays text', async () => {
  const overview = await showOverviewOf('hostile.log');
  await overview.getByText('<img src=x').first().waitFor();
  assert.equal(await overview.locator('img, a').count(), 0);
  appendFileSync(join(folder, 'hostile.log'), log(service(90, 'shop/newcomer')));
  await overview.locator('.phase', { hasText: 'newcomer' }).waitFor();
});

test('a filter combines conditions and keeps traces whole', async () => {
  await openFile('deploy.txt');
  await statusOf('deploy.txt').waitFor();
  await runCommand('klog: Filter');
  await pick('Phase');
  await page.locator('.quick-input-title', { hasText: 'Phase' }).waitFor();
  await pick('gatehouse');
  await page.locator('.quick-input-title', { hasText: 'Filter the log' }).waitFor();
  await pick('Minimum trace duration');
  await page.locator('.quick-input-title', { hasText: 'Minimum trace duration' }).waitFor();
  await answer('2.5s');
  await page.locator('.quick-input-title', { hasText: 'Filter the log' }).waitFor();
  await pick('Show the matching records');
  await page.locator('.tab.active', { hasText: 'gatehouse, slower than 2.5s' }).waitFor();
  await editorLines().filter({ hasText: 'END' }).waitFor();
  const lines = (await editorLines().allInnerTexts()).filter((line) => line.trim());
  assert.deepEqual(
    lines.map((line) => line.includes('Trace[348141131]')),
    [true, true, true],
  );
});

test('a file of objects gives its findings', async () => {
  await openFile('pods.json');
  await runCommand('Change Language Mode');
  await pick('Kubernetes klog');
  await statusOf('pods.json').filter({ hasText: 'Failing' }).click();
  await (await drawnOverview('pods.json')).locator('.headline', { hasText: 'r.test/web:2' }).waitFor();
});

test('a flattened log offers its plain view', async () => {
  await openFile('flattened.txt');
  await (await notification('line breaks')).getByRole('button', { name: 'Open Plain View' }).click();
  await page.locator('.tab.active', { hasText: 'flattened.txt (plain)' }).waitFor();
  await startsWith(/^I1225/);
});

test('klog in a JSON file is offered', async () => {
  for (const name of ['export.json', 'lines.jsonl']) {
    await openFile(name);
    await (await notification(name)).getByRole('button', { name: 'Open as klog' }).click();
    await statusOf(name).waitFor();
  }
});
