// From the Explorer to a bundle's verdict, its evidence, its cluster and its stories.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeFolder } from '../../support/archives.mjs';
import { log } from '../../support/logs.mjs';
import { EXECUTABLE } from '../../support/lsp-client.mjs';
import { PULL } from '../../support/runs.mjs';
import {
  activeTab,
  clickButtonOf,
  cursorOn,
  drawnOverview,
  editorLines,
  eventually,
  filterBy,
  lineWith,
  mark,
  openBundle,
  problemCount,
  reloadWindow,
  runCommand,
  startsWith,
  statusItem,
  statusOf,
  tab,
  textWith,
  treeRow,
} from '../screen.mjs';
import { folder, page } from '../session.mjs';

/** Whether its start lies within the box of another element. */
async function isStartInside(inner, outer) {
  const [box, frame] = [await inner.boundingBox(), await outer.boundingBox()];
  return box && box.x >= frame.x && box.x + Math.min(box.width, 100) <= frame.x + frame.width;
}

test("an archive's chain shows by its subjects and leads to its evidence, and all of it outlasts a reload", async () => {
  const overview = await openBundle('run.tar.gz');
  for (const name of ['Image certsmith:2', 'Pod certsmith-webhook', 'Deployment ledgerdb']) {
    const label = await treeRow(name).first().locator('.label-name').boundingBox();
    const sideBar = await page.locator('.part.sidebar').boundingBox();
    assert.ok(label.x + label.width <= sideBar.x + sideBar.width, name);
    await overview.locator('.graph .node', { hasText: name }).waitFor();
  }
  await treeRow('ledgerdb : Deploy').first().click();
  await activeTab('job-output.txt').waitFor();
  const citation = overview.getByRole('button', { name: 'kube-apiserver:133' });
  assert.match(await citation.getAttribute('title'), /^cp-1\/pods\/.*\/0\.log:133$/);
  await citation.click();
  await activeTab('0.log').waitFor();
  await cursorOn(133);
  await eventually(() => isStartInside(mark(), page.locator('.editor-group-container .editor-scrollable')));
  await runCommand('klog: Filter');
  await filterBy('Component', 'kubelet');
  await activeTab('run.tar.gz (kubelet)').waitFor();

  await reloadWindow();
  await drawnOverview('run.tar.gz');
  await treeRow('ledgerdb : Deploy').first().waitFor();
  await tab('run.tar.gz (kubelet)').click();
  await lineWith(/kubelet\]\sE1226/).waitFor();
  await tab('0.log').click();
  await cursorOn(133);
  await statusOf('run.tar.gz').waitFor();
});

test('the overview opens with the lines of the text report', async () => {
  const report = execFileSync(process.execPath, [EXECUTABLE, 'report', join(folder, 'run.tar.gz')], {
    encoding: 'utf8',
  });
  const overview = await openBundle('run.tar.gz');
  const lines = await overview.locator('.answer :is(.headline, .title, code)').allInnerTexts();
  assert.equal(lines.length, 8);
  assert.deepEqual(
    lines.filter((line) => !report.includes(line)),
    [],
  );
});

test('the cluster opens at what is unwell, and a pod at its object, its logs and its story', async () => {
  await openBundle('run.tar.gz');
  const unfold = (row) => row.locator('.monaco-tl-twistie').click();
  await unfold(treeRow(/^certsmith-webhookDeployment/));
  const pod = treeRow(/^certsmith-webhook-\w{8,10}-\w{5}/);
  await pod.click();
  await activeTab('pods.json').waitFor();
  await clickButtonOf(pod, 'Show Story');
  await activeTab(/about .*certsmith-webhook-/).waitFor();
  await textWith(/Created pod/);
  const editor = page.locator('.editor-group-container .editor-scrollable');
  await eventually(() =>
    isStartInside(
      editorLines()
        .getByText(/Event\soccurred/)
        .first(),
      editor,
    ),
  );
  await unfold(treeRow(/^kube-system/));
  await clickButtonOf(treeRow(/^etcd-cp-1/), 'Open Logs');
  await activeTab('run.tar.gz (etcd-cp-1)').waitFor();
  await startsWith(/etcd/);
});

test('a bundle that is opened from the Explorer in place of another fills the whole tree', async () => {
  await openBundle('green');
  await treeRow(/^Cleangreen/).waitFor();
  await openBundle('red');
  await treeRow(/^(Failing|Problems)red/).waitFor();
  await treeRow('Image hook:2').waitFor();
  await treeRow('Webhook policy.acme.test').waitFor();
  await treeRow(/^kubelet2 records/).waitFor();
});

test('a cut-off archive is incomplete on every surface', async () => {
  const overview = await openBundle('cut.tar.gz');
  await overview.locator('.headline', { hasText: /^Incomplete/ }).waitFor();
  await treeRow(/^Incompletecut\.tar\.gz/).waitFor();
  await statusItem().filter({ hasText: 'Incomplete' }).waitFor();
  await problemCount('Warnings').waitFor();
});

test('the last record of a finding is the last in time, whichever file it is in', async () => {
  const at = (time) => log(PULL.replace('09:00:12', time));
  writeFolder(join(folder, 'late'), {
    'a/kubelet.log': at('09:00:12') + at('13:00:00'),
    'b/kubelet.log': at('09:00:20'),
  });
  const overview = await openBundle('late');
  await overview.getByRole('button', { name: 'Details' }).first().click();
  await overview.locator('.evidence', { hasText: /^Last/ }).getByRole('button').click();
  await cursorOn(2);
});

test('a row of the statistics opens its records', async () => {
  const overview = await openBundle('red');
  await overview.locator('summary', { hasText: 'Statistics' }).click();
  await overview.locator('tbody button', { hasText: 'kubelet' }).first().click();
  await activeTab(/^red \(.*kubelet/).waitFor();
  await lineWith(/kubelet.*[IE]0314/).waitFor();
});
