// Real VS Code in a browser: code-server, shown in Chromium and kept off the network.
import { chromium } from 'playwright-core';
import { installExtension, QUIET_SETTINGS, startCodeServer } from '../../scripts/code-server.mjs';
import { findProgram } from '../../scripts/find-program.mjs';
import { findCodeServer } from '../../scripts/obtain-code-server.mjs';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Nothing waits this long unless it has failed, however busy the machine is. */
export const TIMEOUT_MS = Number(process.env.EDITOR_TIMEOUT_MS) || 120_000;
/** The Explorer draws only the rows that fit. */
const VIEWPORT = { width: 1440, height: 1200 };

export function findBrowser() {
  return findProgram('chromium', 'chromium-browser', 'google-chrome');
}

export async function startWorkbench({
  profile,
  extension,
  settings,
  trustsWorkspaces,
  viewport = VIEWPORT,
}) {
  const codeServer = findCodeServer();
  if (extension) installExtension(codeServer, profile, extension);
  const server = await startCodeServer(codeServer, {
    profile,
    settings: { ...QUIET_SETTINGS, ...settings },
    trustsWorkspaces,
  });
  const browser = await chromium.launch({ executablePath: findBrowser(), args: OFFLINE_FLAGS });
  const page = await browser.newPage({
    viewport,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(TIMEOUT_MS);
  const stop = async () => {
    await browser.close();
    server.stop();
  };
  return { page, host: server.host, stop };
}
