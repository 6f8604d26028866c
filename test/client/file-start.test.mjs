import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { startsLikeKlog } from '../../client/src/detection/file-start';
import { SAMPLE } from '../support/logs.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-start-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TAR_HEADER = 'a.log'.padEnd(257, '\0') + 'ustar'.padEnd(255, '\0');

test.each([
  ['a log', gzipSync(SAMPLE.repeat(5)), true],
  ['a log that was cut off', gzipSync(SAMPLE).subarray(0, 3000), true],
  ['an archive of logs', gzipSync(TAR_HEADER + SAMPLE), false],
  ['prose', gzipSync('Dear diary,\nnothing happened.\n'), false],
  ['something that is not gzip', 'PK', false],
  ['a file that has gone', undefined, false],
])('a .gz of %s', async (name, content, expected) => {
  if (content) writeFileSync(join(folder, name), content);
  expect(await startsLikeKlog(join(folder, name))).toBe(expected);
});
