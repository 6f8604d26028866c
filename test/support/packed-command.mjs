// The command as npm would install it, with no node_modules beside it.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar';
import { ROOT } from './logs.mjs';

/** It packs a copy without scripts, since `prepare` would build again under the other tests. */
export function packCommand(folder) {
  const manifest = { ...JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')), scripts: {} };
  for (const name of ['dist', '.npmignore'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const tarball = execFileSync('npm', ['pack', '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
  extract({ file: join(folder, tarball), cwd: folder, sync: true });
  return join(folder, 'package', manifest.bin['kube-klog']);
}
