// Clicks from the Explorer to a bundle's evidence, and through a comparison, a story and a reload.
import { test } from 'node:test';
import {
  activeTab,
  clickButtonOf,
  cursorOn,
  drawnOverview,
  filterBy,
  fromExplorer,
  lineWith,
  pick,
  reloadWindow,
  runCommand,
  statusOf,
  tab,
  titled,
  treeRow,
} from '../screen.mjs';
import { page, showSideBar } from '../session.mjs';

async function withBundle(name, body) {
  await fromExplorer(name, 'Open as Bundle');
  const overview = await drawnOverview(name);
  await body(overview);
  await page.locator('.sidebar .composite.title').getByRole('button', { name: 'Close Bundle' }).click();
  await tab(`Overview: ${name}`).waitFor({ state: 'detached' });
}

test("an archive's chain leads to its evidence, and all of it outlasts a reload", () =>
  withBundle('run.tar.gz', async (overview) => {
    await overview.getByText('cp-1/kubelet.log:14').first().click();
    await cursorOn(14);
    await treeRow('The job stopped').click();
    await activeTab('job-output.txt').waitFor();
    await cursorOn(6);
    await treeRow('failed closed').click();
    await activeTab('0.log').waitFor();
    await cursorOn(133);
    await runCommand('klog: Filter');
    await filterBy('Component', 'kubelet');
    await activeTab('run.tar.gz (kubelet)').waitFor();

    await reloadWindow();
    await drawnOverview('run.tar.gz');
    await treeRow('The job stopped').waitFor();
    await tab('run.tar.gz (kubelet)').click();
    await lineWith(/kubelet\]\sE1226/).waitFor();
    await tab('0.log').click();
    await cursorOn(133);
    await statusOf('run.tar.gz').waitFor();
  }));

test("a finding's subject opens its story", () =>
  withBundle('red', async () => {
    await clickButtonOf(treeRow('An image cannot be pulled').first(), 'Show Story');
    await titled('Show Story');
    await pick('acme/hook');
    await activeTab('red (about acme hook-').waitFor();
    await lineWith(/kubelet.*E0314/).waitFor();
  }));

test('a row of the statistics opens its records', () =>
  withBundle('red', async (overview) => {
    await overview.locator('summary', { hasText: 'Statistics' }).click();
    await overview.locator('tbody button', { hasText: 'kubelet' }).first().click();
    await activeTab(/^red \(.*kubelet/).waitFor();
    await lineWith(/kubelet.*[IE]0314/).waitFor();
  }));

test('a comparison shows in the status item, the tree and the overview, after a reload too', () =>
  withBundle('red', async () => {
    const marked = statusOf('red').filter({ hasText: '2 new' });
    await showSideBar('Explorer');
    await fromExplorer('green', 'Compare with Good Run');
    await marked.waitFor();
    await showSideBar('klog');
    await treeRow('Compared with green').waitFor();

    await reloadWindow();
    const overview = await drawnOverview('red');
    await marked.waitFor();
    await overview.getByRole('button', { name: /^Clear/ }).click();
    await marked.waitFor({ state: 'hidden' });
    await treeRow('Compared with green').waitFor({ state: 'hidden' });
  }));
