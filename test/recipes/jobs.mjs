// What the recipes are run on.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { ROOT } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'kube-klog-recipes-')));
afterAll(() => rmSync(root, { recursive: true }));

writeFileSync(join(root, 'kube-klog'), `#!/bin/sh\nexec '${process.execPath}' '${EXECUTABLE}' "$@"\n`, {
  mode: 0o755,
});

/** It has `kube-klog`. */
export const PATH = `${root}:${process.env.PATH}`;

export const recipe = (path) => load(readFileSync(join(ROOT, path), 'utf8'));

export const newFolder = () => mkdtempSync(join(root, 'f'));

export function writeLogs(folder, files) {
  if (files) writeFolder(folder, files);
}
