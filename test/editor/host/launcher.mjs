#!/usr/bin/env node
// Stands in for the VS Code executable, so that @vscode/test-electron can run a suite in code-server.
import { workbenchUrl } from '../../../scripts/code-server.mjs';
import { startWorkbench } from '../workbench.mjs';

const SUITE_TIMEOUT_MS = 15 * 60_000;

const args = process.argv.slice(2);
const option = (name) => args.find((arg) => arg.startsWith(`--${name}=`)).slice(name.length + 3);

const { page, host, stop } = await startWorkbench({ profile: option('user-data-dir') });
const status = await new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error('The editor suite timed out.')), SUITE_TIMEOUT_MS).unref();
  page.once('crash', () => reject(new Error('The browser crashed.')));
  const payload = {
    extensionDevelopmentPath: option('extensionDevelopmentPath'),
    extensionTestsPath: option('extensionTestsPath'),
  };
  page
    .exposeFunction('codeAutomationLog', (_, parts) => console.log(...parts))
    .then(() => page.exposeFunction('codeAutomationExit', resolve))
    .then(() =>
      page.goto(
        workbenchUrl(
          host,
          args.find((arg) => !arg.startsWith('-')),
          payload,
        ),
      ),
    )
    .catch(reject);
}).finally(stop);
process.exit(status);
