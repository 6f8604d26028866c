// npm run test:editor [-- [PART...] [--name PATTERN]]. A part is `host`, `html-report`, `html-history` or a file of clicks/.
// It runs in code-server and Chromium where both can be had, and otherwise in downloaded VS Code.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { QUIET_SETTINGS } from '../../scripts/code-server.mjs';
import { obtainCodeServer } from '../../scripts/obtain-code-server.mjs';
import { ROOT } from '../support/logs.mjs';
import { findBrowser } from './workbench.mjs';
import { writeWorkspace } from './workspace.mjs';

const HERE = import.meta.dirname;
const CLICKS = readdirSync(join(HERE, 'clicks')).map((name) => basename(name, '.mjs'));
const PAGES = ['html-report', 'html-history'];
const PARTS = ['host', ...PAGES, ...CLICKS];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { name: { type: 'string' } } });
const parts = positionals.length > 0 ? positionals : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part "${unknown}": choose from ${PARTS.join(', ')}.`);

const scratch = mkdtempSync(join(tmpdir(), 'kube-klog-editor-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

function skip(what, reason) {
  const rule = '!'.repeat(78);
  console.error(`\n${rule}\n${what} DID NOT RUN: ${reason}\nPut ${missing} on PATH to run them.\n${rule}\n`);
  process.exit(process.env.CI ? 1 : 0);
}

async function runInHost(vscodeExecutablePath) {
  const [folder, profile] = ['logs', 'profile'].map((name) => join(scratch, name));
  await writeWorkspace(folder);
  mkdirSync(join(profile, 'User'), { recursive: true });
  writeFileSync(join(profile, 'User/settings.json'), JSON.stringify(QUIET_SETTINGS));
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: join(HERE, 'host/suite.cjs'),
    extensionTestsEnv: { TEST_NAME: values.name ?? '' },
    launchArgs: [folder, `--user-data-dir=${profile}`, `--extensions-dir=${join(profile, 'extensions')}`],
  });
  // The workbench reports success when the extension host dies, so the suite leaves a mark.
  if (!existsSync(join(folder, 'suite-finished')))
    throw new Error('The editor suite did not run to its end.');
}

function runInBrowser(script, ...args) {
  const flags = ['--test-reporter=spec', ...(values.name ? [`--test-name-pattern=${values.name}`] : [])];
  const { status } = spawnSync(process.execPath, [...flags, join(HERE, script), ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}

const [codeServer, browser] = [obtainCodeServer(), findBrowser()];
const missing = [!codeServer && 'code-server', !browser && 'chromium'].filter(Boolean).join(' and ');

if (!missing) {
  const clicks = CLICKS.filter((part) => parts.includes(part));
  for (const part of PAGES.filter((one) => parts.includes(one))) runInBrowser(`${part}.mjs`);
  if (clicks.length > 0) runInBrowser('click.mjs', ...clicks);
  if (parts.includes('host')) await runInHost(join(HERE, 'host/launcher.mjs'));
} else {
  if (process.platform === 'linux' && !process.env.DISPLAY)
    skip('THE EDITOR TESTS', 'desktop VS Code needs a display.');
  await runInHost(
    await downloadAndUnzipVSCode().catch((error) =>
      skip('THE EDITOR TESTS', `VS Code could not be downloaded (${error.message}).`),
    ),
  );
  skip('THE BROWSER TESTS', 'they click through VS Code in a browser.');
}
