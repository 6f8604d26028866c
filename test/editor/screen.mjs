// What a user sees and does in the session's editor. Each step waits for what it needs, and none is tried twice.
import { basename } from 'node:path';
import { page, sideBarButton } from './session.mjs';
import { TIMEOUT_MS } from './workbench.mjs';

export const tab = (hasText) => page.locator('.editor-group-container .tab', { hasText });
// An overview reports that it had the focus some time later, so no test relies on which group is active beside one.
export const activeTab = (hasText) => tab(hasText).and(page.locator('.active'));
export const editorLines = () => page.locator('.editor-group-container .view-line');
export const lineWith = (hasText) => editorLines().filter({ hasText }).first();
/** A tab is active before its editor has given up the text of the one before. */
export const startsWith = (hasText) => editorLines().first().filter({ hasText }).waitFor();
export const cursorOn = (line) =>
  page.locator('.line-numbers.active-line-number', { hasText: new RegExp(`^${line}$`) }).waitFor();
export const mark = () => page.locator('.view-overlays .cdr[class*="TextEditorDecorationType"]').first();

export const statusItem = () => page.locator('.statusbar-item[id$="kubeKlog.findings"]');
export const statusOf = (name) => statusItem().and(page.locator(`[aria-label*="${name}"]`));
export const problemCount = (text) => page.locator(`[id="status.problems"][aria-label*="${text}"]`);
export const treeRow = (hasText) => page.locator('.sidebar .customview-tree .monaco-list-row', { hasText });
export const explorerRow = (name) =>
  page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
export const gone = (locator) => locator.waitFor({ state: 'hidden' });

const quickInput = () => page.locator('.quick-input-widget');
export const titled = (hasText) => quickInput().locator('.quick-input-title', { hasText }).waitFor();

/** Types into the quick input, and takes its first row once that reads as expected. */
export async function pick(typed, expected = typed) {
  await quickInput().locator('input:visible').first().fill(typed);
  await quickInput().locator('.monaco-list-row.focused', { hasText: expected }).click();
}

export async function answer(text) {
  const input = quickInput().locator('input:visible').first();
  await input.fill(text);
  await input.press('Enter');
}

/** With the mouse, since a key is lost while a page that is loading has the focus. */
export async function usePalette(typed, expected = typed) {
  await page.locator('.command-center-quick-pick').click();
  await pick(typed, expected);
}

export const runCommand = (title) => usePalette(`>${title}`, title);

const VIEWS = { Explorer: 'Focus on Folders View', klog: 'Focus on Findings View' };

/** Through the palette, since the activity bar drops a click that comes soon after another. */
export async function showSideBar(name) {
  const selected = sideBarButton(name).and(page.locator('[aria-selected="true"]'));
  if (!(await selected.isVisible())) await runCommand(VIEWS[name]);
  await selected.waitFor();
}

export async function openFile(path) {
  await usePalette(path, basename(path));
  await activeTab(basename(path)).waitFor();
}

export async function openLog(path) {
  await openFile(path);
  await statusOf(basename(path)).waitFor();
}

/** A menu takes no click in its first moments, but takes a key at once. */
export async function fromExplorer(name, command) {
  await showSideBar('Explorer');
  // The Explorer misses a file that is written before its watcher has started.
  if (!(await explorerRow(name).isVisible())) await runCommand('Refresh Explorer');
  await explorerRow(name).click({ button: 'right' });
  const item = page.getByRole('menuitem', { name: command });
  await item.hover();
  await page.locator('.monaco-menu .action-item.focused', { hasText: command }).waitFor();
  await page.keyboard.press('Enter');
}

export const outlineRow = (hasText) => page.locator('.outline-tree .monaco-list-row', { hasText });

export async function withOutline(body) {
  await showSideBar('Explorer');
  const toggle = (name) =>
    page.locator('.pane-header', { hasText: name }).click({ position: { x: 8, y: 8 } });
  // The outline draws only the rows that fit.
  for (const name of ['logs', 'Outline']) await toggle(name);
  await body().finally(async () => {
    for (const name of ['logs', 'Outline']) await toggle(name);
  });
}

export async function clickButtonOf(row, name) {
  await row.hover();
  await row.getByRole('button', { name }).click();
}

export const overview = () => page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');

/** Until it is drawn, an overview may yet take the focus, which closes any menu. */
export async function drawnOverview(name) {
  await overview().locator('h1', { hasText: name }).waitFor();
  return overview();
}

/** In an overview that has more than it lists at first. */
export async function clickProblem(hasText) {
  await overview()
    .getByRole('button', { name: /^All \d+ problems/ })
    .click();
  await overview().locator('button.title', { hasText }).click();
}

export async function showOverviewOf(path) {
  await openLog(path);
  await statusItem().click();
  return drawnOverview(basename(path));
}

export async function openBundle(name) {
  await fromExplorer(name, 'Open as Bundle');
  return drawnOverview(name);
}

export async function filterBy(condition, choice) {
  await titled('Filter the log');
  await pick(condition);
  await titled(condition);
  await pick(choice);
  await titled('Filter the log');
  await pick('Show the matching records');
}

export async function reloadWindow() {
  await Promise.all([page.waitForEvent('load'), runCommand('Developer: Reload Window')]);
}

/** For what no locator can wait for. It looks once in each frame that the editor draws. */
export async function eventually(condition) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline;) {
    const value = await condition();
    if (value) return value;
    await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
  }
  throw new Error(`This never came to hold: ${condition}`);
}

/** All the text in view once it matches, with its lines joined, since a story's are wrapped. */
export function textWith(pattern) {
  return eventually(async () => {
    // The editor adds the lines that it draws in any order.
    const text = await editorLines().evaluateAll((lines) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map(({ textContent }) => textContent.replaceAll('\u00a0', ' '))
        .join(''),
    );
    return pattern.test(text) && text;
  });
}

/** In the list behind the bell, since a toast goes after a few seconds. */
export async function notification(hasText) {
  const center = page.locator('.notifications-center');
  if (!(await center.isVisible())) await page.locator('[id="status.notifications"]').click();
  const item = center.locator('.notification-list-item', { hasText });
  await item.waitFor();
  return item;
}
