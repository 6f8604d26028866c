import { fileURLToPath } from 'node:url';

/** The script that worker threads start. Every part of the build stands beside it. */
export function executablePath(): string {
  return fileURLToPath(new URL('kube-klog.js', import.meta.url));
}
