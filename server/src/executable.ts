import { join } from 'node:path';

/** The script that worker threads start. Every part of the build stands beside it. */
export function executablePath(): string {
  return join(__dirname, 'kube-klog.js');
}
