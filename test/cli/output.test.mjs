import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { SAMPLE_PATH } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-output-'));
afterAll(() => rmSync(folder, { recursive: true }));
const output = join(folder, 'output');

/** A limit on a file's size cuts a write short, as a full disk does. */
const runWithRoomFor = (blocks, args) =>
  spawnSync(
    'sh',
    ['-c', `trap '' XFSZ; ulimit -f ${blocks}; "$@" > "$0"`, output, process.execPath, EXECUTABLE, ...args],
    { encoding: 'utf8' },
  );

describe.skipIf(process.platform === 'win32')('output to a file', () => {
  test.each([
    ['report', '--fail-on', 'warning'],
    ['filter'],
    ['stats', '--by', 'template', '--format', 'json'],
  ])('%s ends with status 2 if it does not fit', (command, ...flags) =>
    expect(runWithRoomFor(1, [command, SAMPLE_PATH, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('The output could not be written'),
    }),
  );

  test('is what a pipe gets', () => {
    expect(runWithRoomFor('unlimited', ['filter', SAMPLE_PATH]).status).toBe(0);
    const piped = spawnSync(process.execPath, [EXECUTABLE, 'filter', SAMPLE_PATH], { encoding: 'utf8' });
    expect(readFileSync(output, 'utf8')).toBe(piped.stdout);
  });
});
