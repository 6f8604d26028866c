// Clicks through real VS Code, in an untrusted workspace, with the packaged extension installed.
import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { createVSIX } from '@vscode/vsce';
import { workbenchUrl } from '../../scripts/code-server.mjs';
import { writeGrownLog } from '../support/grow-log.mjs';
import { info, log, ROOT, SAMPLE, service } from '../support/logs.mjs';
import { openFile, overviewOf, pick, runCommand, startWorkbench, usePalette } from './workbench.mjs';
import { writeWorkspace } from './workspace.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-browser-'));
const folder = join(scratch, 'logs');
let workbench;
let page;

const statusItem = () => page.locator('.statusbar-item', { hasText: /klog\s+\d/ });
const editorLines = () => page.locator('.editor-group-container.active .view-line');
const cursorOn = (line) =>
  page.locator('.line-numbers.active-line-number', { hasText: new RegExp(`^${line}$`) }).waitFor();

async function showOverviewOf(name) {
  await openFile(page, name);
  await statusItem().click();
  await overviewOf(page).locator('h1', { hasText: name }).waitFor();
  return overviewOf(page);
}

before(async () => {
  const extension = join(scratch, 'kube-klog.vsix');
  await createVSIX({
    cwd: ROOT,
    packagePath: extension,
    dependencies: false,
    rewriteRelativeLinks: false,
    allowMissingRepository: true,
  });
  writeWorkspace(folder, { withLargeFiles: false });
  writeGrownLog(join(folder, '60mb.log'), [SAMPLE], 60);
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  workbench = await startWorkbench({
    profile: join(scratch, 'profile'),
    extension,
    settings,
    trustsWorkspaces: false,
  });
  ({ page } = workbench);
  await page.goto(workbenchUrl(workbench.host, folder));
  await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
  await page.getByRole('treeitem', { name: 'deploy.txt' }).waitFor();
});

afterEach(async () => {
  await page.locator('.part.statusbar').click({ position: { x: 800, y: 5 } });
  await runCommand(page, 'View: Close All Editors');
});

after(async () => {
  await workbench?.stop();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

test('errors, warnings, info and headers each have their own colour', async () => {
  await openFile(page, 'deploy.txt');
  await statusItem().waitFor();
  await usePalette(page, ':152', 'Go to line 152');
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
  await openFile(page, 'json.log');
  await page.waitForFunction(() =>
    [...globalThis.document.querySelectorAll('.view-line span span')].some((span) => {
      const [red, green] = globalThis.getComputedStyle(span).color.match(/\d+/g);
      return span.textContent.includes('boom') && red > 200 && green < 110;
    }),
  );
});

test('a click in the overview reveals the line, and the cursor shows on the timeline', async () => {
  const overview = await showOverviewOf('deploy.txt');
  await overview.locator('button.row', { hasText: 'webhook.certsmith.example.io' }).click();
  await cursorOn(141);
  await overview.locator('line.cursor[visibility="visible"]').waitFor({ state: 'attached' });
  await overview.locator('.phase', { hasText: 'gatehouse' }).press('Enter');
  await cursorOn(149);
});

test('dragging zooms, and the stretch opens as a view', async () => {
  const overview = await showOverviewOf('deploy.txt');
  const { x, y, width } = await overview.locator('.timeline svg').boundingBox();
  await page.mouse.move(x + width * 0.3, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.4, y + 8, { steps: 4 });
  await page.mouse.up();
  await overview.getByRole('button', { name: 'Open these records' }).click();
  await page.locator('.tab.active', { hasText: /deploy\.txt \(08:48:3\d to 08:48:\d\d\)/ }).waitFor();
  assert.match(await editorLines().first().innerText(), /^[IWE]1225\s08:48:3/);
});

test('the overview grows with its log, and log text stays text', async () => {
  const overview = await showOverviewOf('hostile.log');
  await overview.locator('.message', { hasText: '<img src=x' }).waitFor();
  assert.equal(await overview.locator('img, a').count(), 0);
  appendFileSync(join(folder, 'hostile.log'), log(service(90, 'shop/newcomer')));
  await overview.locator('.phase', { hasText: 'newcomer' }).waitFor();
});

test('a filter combines conditions and keeps traces whole', async () => {
  await openFile(page, 'deploy.txt');
  await statusItem().waitFor();
  await runCommand(page, 'klog: Filter');
  await pick(page, 'Phase');
  await page.locator('.quick-input-title', { hasText: 'Phase' }).waitFor();
  await pick(page, 'gatehouse');
  await page.locator('.quick-input-title', { hasText: 'Filter the log' }).waitFor();
  await pick(page, 'Minimum trace duration');
  await page.locator('.quick-input-title', { hasText: 'Minimum trace duration' }).waitFor();
  await page.keyboard.type('2.5s');
  await page.keyboard.press('Enter');
  await page.locator('.quick-input-title', { hasText: 'Filter the log' }).waitFor();
  await pick(page, 'Show the matching records');
  await page.locator('.tab.active', { hasText: 'gatehouse, slower than 2.5s' }).waitFor();
  await editorLines().filter({ hasText: 'END' }).waitFor();
  const lines = (await editorLines().allInnerTexts()).filter((line) => line.trim());
  assert.deepEqual(
    lines.map((line) => line.includes('Trace[348141131]')),
    [true, true, true],
  );
});

test('a flattened log offers its plain view', async () => {
  await openFile(page, 'flattened.txt');
  await page.locator('.notification-toast').getByRole('button', { name: 'Open Plain View' }).click();
  await page.locator('.tab.active', { hasText: 'flattened.txt (plain)' }).waitFor();
  assert.match(await editorLines().first().innerText(), /^I1225/);
});

test('a compressed log opens in the tree, whose items open as views', async () => {
  await page.getByRole('treeitem', { name: 'old.log.gz' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Open Large or Compressed Log' }).click({ delay: 200 });
  await page
    .getByRole('treeitem', { name: /^start-up/ })
    .first()
    .click();
  await page.locator('.tab.active', { hasText: /old\.log\.gz \(start-up/ }).waitFor();
  assert.match(await editorLines().first().innerText(), /^I1225/);
});

test('following a file above 50 MiB brings appended lines into view', async () => {
  await openFile(page, '60mb.log');
  await statusItem().waitFor();
  await editorLines().first().waitFor();
  await runCommand(page, 'klog: Toggle Follow');
  await page.locator('.line-numbers.active-line-number', { hasText: /^\d{6}$/ }).waitFor();
  appendFileSync(join(folder, '60mb.log'), log(Array(200).fill(info(0, 'tick')), info(1, 'newest')));
  await editorLines().filter({ hasText: 'newest' }).waitFor();
  assert.equal(await editorLines().filter({ hasText: 'Trace[' }).count(), 0);
});
