// Good runs, a team's configuration, statistics and reports.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { log } from '../../support/logs.mjs';
import { EXECUTABLE } from '../../support/lsp-client.mjs';
import { request, steadily } from '../../support/requests.mjs';
import {
  activeTab,
  clickButtonOf,
  drawnOverview,
  eventually,
  explorerRow,
  fromExplorer,
  gone,
  openBundle,
  openLog,
  pick,
  reloadWindow,
  showOverviewOf,
  showSideBar,
  statusOf,
  titled,
  treeRow,
  usePalette,
} from '../screen.mjs';
import { folder, page } from '../session.mjs';

function saveBaseline(run, name) {
  rmSync(join(folder, name), { force: true });
  execFileSync(process.execPath, [EXECUTABLE, 'baseline', run, '--output', name], {
    cwd: folder,
    stdio: 'ignore',
  });
}

test('a comparison with a saved baseline shows on every surface, after a reload too', async () => {
  saveBaseline('green', 'a-good-day.json');
  await openBundle('red');
  const marked = statusOf('red').filter({ hasText: /\d new/ });
  await fromExplorer('a-good-day.json', 'Compare with Good Run');
  await marked.waitFor();
  await showSideBar('klog');
  await treeRow('Compared with a-good-day.json').waitFor();

  await reloadWindow();
  const overview = await drawnOverview('red');
  await marked.waitFor();
  await overview.getByRole('button', { name: /^Clear/ }).click();
  await gone(marked);
  await gone(treeRow('Compared with'));
});

test('where choosing the good runs has opened one of them, it asks which run is meant', async () => {
  await openLog('growing.log');
  await explorerRow('associated.log').click();
  await statusOf('associated.log').waitFor();
  await explorerRow('chosen.log').click({ modifiers: ['Control'] });
  await fromExplorer('chosen.log', 'Compare with Good Run');
  await titled('Which run');
  await pick('', 'growing.log');
  await statusOf('growing.log').filter({ hasText: '1 new' }).waitFor();
  await showSideBar('klog');
  await clickButtonOf(treeRow('Compared with associated.log, chosen.log'), 'Clear Comparison');
  await gone(treeRow('Compared with'));
});

test("a team's baseline is read as it is saved, and all that its configuration does is told", async (context) => {
  const path = join(folder, '.kube-klog.json');
  context.after(() => rmSync(path));
  const configure = (more) => writeFileSync(path, JSON.stringify({ baseline: 'usual.json', ...more }));
  const status = (hasText) => statusOf('red').filter({ hasText }).waitFor();
  configure({});
  const overview = await openBundle('red');
  await status('good run not read');
  saveBaseline('red', 'usual.json');
  await status('nothing new');
  saveBaseline('green', 'usual.json');
  await status(/\d new/);

  const ignore = ['image-pull-failed', 'probe-failed'].map((rule) => ({ rule, reason: 'Known.' }));
  configure({ ignore, rules: { 'webhook-failed-closed': 'off', 'pod-not-ready': 'off' } });
  await status(/nothing new · 2 rules off/);
  await treeRow('webhook-failed-closed is off').waitFor();
  await treeRow('probe-failed is ignored, but nothing here matches').waitFor();
  await overview.getByText(/turns off .*webhook-failed-closed.* ignores probe-failed/).waitFor();

  configure({ rules: { 'webhook-failed-closd': 'off' } });
  await status('configuration not applied');
  await overview.getByText('The configuration is not applied').waitFor();
  await treeRow('Configuration not applied').click();
  await activeTab('.kube-klog.json').waitFor();
});

test('statistics sort all their rows, not only those that fit', async () => {
  writeFileSync(join(folder, 'busy.log'), log(steadily(0, 1200, 100), request(13, { latency: '7.5s' })));
  const overview = await showOverviewOf(join(folder, 'busy.log'));
  await overview.locator('summary', { hasText: 'Statistics' }).click();
  await overview.locator('select').first().selectOption('audit-ID');
  await overview.locator('th', { hasText: 'audit-ID' }).waitFor();
  await overview.getByRole('button', { name: 'max (ms)' }).click();
  await overview.locator('tbody tr:first-child', { hasText: '000000013000' }).waitFor();
});

test('"Copy Report" in the palette is that command, even after the redacted one has been used', async () => {
  const copied = async (typed, expected) => {
    await page.evaluate(() => globalThis.navigator.clipboard.writeText(''));
    await usePalette(`>${typed}`, expected);
    return eventually(() => page.evaluate(() => globalThis.navigator.clipboard.readText()));
  };
  await openBundle('run.tar.gz');
  assert.doesNotMatch(await copied('Copy Redacted', 'klog: Copy Redacted'), /cp-1/);
  assert.match(await copied('Copy Report', 'klog: Copy Report'), /cp-1/);
});
