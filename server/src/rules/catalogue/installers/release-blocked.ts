import type { Rule } from '../../rule';

export const releaseBlocked: Rule = {
  id: 'release-blocked',
  title: "A release's history blocks Helm",
  meaning:
    'An earlier install or upgrade failed or was interrupted, and left the release pending, failed or still holding its name.',
  nextStep: 'Roll the release back to its last good revision, or uninstall it if it has none.',
  headline: ({ reason }) => [
    'The Helm release is blocked by an earlier attempt',
    reason?.replace(/^\w+ FAILED: /, ''),
  ],
  advice: () => 'helm list -A --pending --failed',
  sample: 'Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress',
  severity: 'error',
  course: 'once',
  reads: {
    pattern:
      /another operation \(install\/upgrade\/rollback\) is in progress|cannot re-?use a name that is still in use|" has no deployed releases/,
  },
};
