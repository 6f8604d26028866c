// Logs that grow, rotate and go, and those that are large or compressed. No surface may keep what is no longer so.
import assert from 'node:assert/strict';
import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { failedClosed, info, log, times } from '../../support/logs.mjs';
import {
  activeTab,
  cursorOn,
  drawnOverview,
  explorerRow,
  filterBy,
  fromExplorer,
  gone,
  lineWith,
  openLog,
  overview,
  problemCount,
  reloadWindow,
  runCommand,
  showOverviewOf,
  startsWith,
  statusItem,
  statusOf,
  tab,
} from '../screen.mjs';
import { folder, outside, page } from '../session.mjs';

const ticks = (count) => times(count, () => info(0, 'tick'));
/** A refusal by the named webhook, on the line after `before` others. */
const refusalBy = (name, before = 1) =>
  log(ticks(before), failedClosed(1).replaceAll('policy.acme.test', name));
const inOverview = (hasText) => overview().locator('button.title', { hasText });
/** Long lines are quick to read, for the server and for the editor. */
const MEGABYTE = log(times(1000, () => info(0, 'x'.repeat(1000))));

function write(parent, name, content) {
  writeFileSync(join(parent, name), content);
  return join(parent, name);
}

function rotate(path, text) {
  renameSync(path, `${path}.1`);
  writeFileSync(path, text);
}

/** The editor begins to watch a file some time after it opens it, so the log goes on growing as a live one does. */
async function whileGrowing(path, shown) {
  const writer = setInterval(() => appendFileSync(path, log(info(2, 'later'))), 1000);
  await shown.finally(() => clearInterval(writer));
}

async function openWarningsOf(name, itsTab = tab(new RegExp(`^${name}`))) {
  await itsTab.click();
  await runCommand('klog: Filter');
  await filterBy('Level', 'warnings and worse');
  await activeTab(`${name} (warnings`).waitFor();
}

async function shownEverywhere(webhook) {
  await inOverview(webhook).waitFor();
  await lineWith(webhook).waitFor();
}

test('a log whose tab is closed is still followed: as it grows, rotates, is emptied, and goes', async () => {
  const path = write(folder, 'closed.log', refusalBy('first.test'));
  await showOverviewOf(path);
  await openWarningsOf('closed.log');
  await tab(/^closed\.log(?! \()/).click({ button: 'middle' });
  await gone(tab(/^closed\.log(?! \()/));
  appendFileSync(path, refusalBy('second.test'));
  await shownEverywhere('second.test');
  rotate(path, refusalBy('third.test', 6));
  await shownEverywhere('third.test');
  await gone(inOverview('first.test'));

  writeFileSync(path, '');
  await gone(inOverview('third.test'));
  await reloadWindow();
  await drawnOverview('closed.log');
  writeFileSync(path, refusalBy('fourth.test', 8));
  await shownEverywhere('fourth.test');

  rmSync(path);
  await overview().getByText('closed.log does not exist').waitFor();
  await lineWith(/does\snot\sexist/).waitFor();
  await gone(problemCount('Errors'));
  writeFileSync(path, refusalBy('fifth.test', 11));
  await inOverview('fifth.test').click();
  await cursorOn(12);
});

test('a log outside the workspace is followed behind another tab, and says when it is deleted', async () => {
  const path = write(outside, 'hidden.log', refusalBy('first.test'));
  await showOverviewOf(path);
  await openWarningsOf('hidden.log');
  appendFileSync(path, refusalBy('second.test'));
  await whileGrowing(path, shownEverywhere('second.test'));
  rotate(path, refusalBy('third.test', 6));
  await shownEverywhere('third.test');
  await inOverview('third.test').click();
  await cursorOn(7);
  rmSync(path);
  await overview().getByText('hidden.log has been deleted').waitFor();
});

test('Follow goes on beside another group, through a rotation and a reload, and ends at a click on a finding', async () => {
  const path = write(folder, 'followed.log', refusalBy('first.test', 400));
  await openLog(path);
  await page.getByRole('button', { name: 'Toggle Follow' }).click();
  await statusItem().click();
  await drawnOverview('followed.log');
  appendFileSync(path, log(ticks(200)));
  await whileGrowing(path, lineWith('later').waitFor());
  rotate(path, log(info(0, 'opening'), ticks(5)));
  await lineWith('opening').waitFor();

  await reloadWindow();
  await drawnOverview('followed.log');
  appendFileSync(path, refusalBy('second.test') + log(ticks(200)));
  await whileGrowing(path, lineWith('later').waitFor());

  await inOverview('second.test').click();
  await cursorOn(8);
  appendFileSync(path, refusalBy('third.test', 200));
  await inOverview('third.test').waitFor();
  assert.equal(await lineWith('second.test').count(), 1);
});

test('a log above 50 MiB is followed by its end, and a rotation empties its views at once', async () => {
  const path = write(folder, 'large.log', refusalBy('first.test') + MEGABYTE.repeat(52));
  await fromExplorer('large.log', 'Open Large or Compressed Log');
  await drawnOverview('large.log');
  await runCommand('klog: Toggle Follow');
  await activeTab('large.log (end)').waitFor();
  await tab('Overview').click();
  appendFileSync(path, log(ticks(200), info(2, 'newest')));
  await lineWith('newest').waitFor();

  await inOverview('first.test').click();
  await cursorOn(2);
  await activeTab('large.log (from line 1)').waitFor();
  await openWarningsOf('large.log', tab('(from line 1)'));
  await lineWith('first.test').waitFor();
  rotate(path, refusalBy('second.test'));
  await shownEverywhere('second.test');
});

test('the one error near the end of a large gzip file is in Problems, and opens at its line', async () => {
  write(folder, 'large.log.gz', gzipSync(MEGABYTE.repeat(42) + refusalBy('late.test'), { level: 1 }));
  await fromExplorer('large.log.gz', 'Open Large or Compressed Log');
  await drawnOverview('large.log.gz');
  await problemCount('Errors: 1').click();
  await page.locator('.markers-panel .monaco-list-row', { hasText: 'late.test' }).click();
  await activeTab('large.log (from line 40,001)').waitFor();
  await cursorOn(2002);
  await statusOf('large.log.gz').waitFor();
});

test('evidence in a gzip file opens at its record, even one that has no time', async () => {
  await fromExplorer('fatal.log.gz', 'Open Large or Compressed Log');
  await drawnOverview('fatal.log.gz');
  await inOverview(/flag/).first().click();
  await activeTab(/^fatal\.log/).waitFor();
  await cursorOn(1);
  await startsWith(/^Error/);
});

test('a click opens a compressed log, and leaves other compressed files to the editor', async () => {
  await explorerRow('old.log.gz').click();
  await activeTab('old.log.gz (plain)').waitFor();
  await startsWith(/^I1225/);
  for (const name of ['logs.tar.gz', 'notes.txt.gz']) {
    await explorerRow(name).click();
    await activeTab(name).waitFor();
    await page.getByText('The file is not displayed in the text editor').waitFor();
  }
  await page.locator('.tab').nth(1).waitFor({ state: 'detached' });
});
