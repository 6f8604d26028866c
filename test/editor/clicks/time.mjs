// Where the time went: an install has one length on every surface, and opens up into what it waited for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cursorOn, openBundle, outlineRow, runCommand, treeRow, withOutline } from '../screen.mjs';
import { page } from '../session.mjs';

test("an install has its task's length in the timeline, the tree, its lens, the outline and its hover", async () => {
  const overview = await openBundle('build-1');
  const bar = overview.locator('.phase', { hasText: /^db: .*, 8\.0 s/ });
  const [whole, waiting] = await Promise.all(
    ['.bar', '.part.readiness'].map(async (part) => (await bar.locator(part).boundingBox()).width),
  );
  assert.ok(Math.abs(waiting / whole - 6 / 8) < 0.02);

  await treeRow(/^db8\.0 s/)
    .locator('.monaco-tl-twistie')
    .click();
  await treeRow(/^readiness6\.0 s waiting for db-0 to be ready/).waitFor();
  await treeRow(/^db8\.0 s/).click();
  await cursorOn(6);
  await page.locator('.codelens-decoration', { hasText: /^db\s·\s8\.0\ss/ }).waitFor();
  await runCommand('Show or Focus Hover');
  await page
    .locator('.monaco-hover:visible', { hasText: /db begins here\. 8\.0 s[^]*6\.0 s waiting/ })
    .waitFor();
  await withOutline(() => outlineRow(/^db09:00:24 · 8\.0 s/).waitFor());
});
