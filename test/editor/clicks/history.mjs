// From several runs in the Explorer to their history, and from a cell to its evidence.
import { test } from 'node:test';
import { activeTab, cursorOn, explorerRow, fromExplorer, overview } from '../screen.mjs';

test("Show History opens a run at a cell's evidence", async () => {
  await explorerRow('build-1').click();
  await explorerRow('build-2').click({ modifiers: ['ControlOrMeta'] });
  await fromExplorer('build-2', 'Show History');

  const history = overview();
  await history.getByText('1 of 2 runs failed').waitFor();
  await history.getByRole('button', { name: /^build-2: Task "db : Deploy/ }).click();
  await activeTab('job-output.txt').waitFor();
  await cursorOn(4);
  await history.getByRole('button', { name: /^build-1: mesh/ }).click();
  await activeTab('kube-apiserver.log').waitFor();
  await cursorOn(5);
});
