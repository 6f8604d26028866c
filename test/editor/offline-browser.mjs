// Chromium without a network, for pages that are one file. A request, or any word on the console, fails the test.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { ROOT } from '../support/logs.mjs';
import { findBrowser } from './workbench.mjs';

export const HOSTILE = '</script><!-- <script> <img src=x onerror="alert(1)"> $& \u2028 &amp;';

export const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-html-'));

export const htmlOf = (...args) =>
  execFileSync(process.execPath, [join(ROOT, 'dist/kube-klog.js'), ...args, '--format', 'html'], {
    encoding: 'utf8',
  });

const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'],
});
export const page = await browser.newPage({ offline: true });
const mishaps = [];
page.on('console', (message) => mishaps.push(message.text()));
page.on('pageerror', (failure) => mishaps.push(failure.message));
page.on('request', (request) => request.url().startsWith('file:') || mishaps.push(request.url()));

afterEach(() => assert.deepEqual(mishaps.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export async function open(name, content) {
  writeFileSync(join(scratch, name), content);
  await page.goto(pathToFileURL(join(scratch, name)).href);
}
