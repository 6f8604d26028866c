import { fullNameOf } from '../../../facts/subject';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const releaseNotDeployed: Rule = {
  id: 'release-not-deployed',
  title: 'A Helm release is failed or pending',
  meaning:
    'Its last install, upgrade or rollback failed, or has not finished. A release that stays pending blocks the next upgrade.',
  nextStep: "Read why in the release's history, and in the status of its pods and Jobs.",
  sample: '$ helm status web -n shop\nNAME: web\nNAMESPACE: shop\nSTATUS: failed\nREVISION: 1',
  severity: 'warning',
  role: 'effect',
  check: checking('HelmRelease', (known, cluster): Found | undefined => {
    const { status, description } = known.object;
    // The task that installed it tells of the same failure, and says more.
    const hasFailedTask = cluster.inventory.all('Task').some(({ object }) => object.failure);
    if (hasFailedTask || !/^(?:failed|pending-)/.test(status)) return undefined;
    const release = cluster.entityOf(known);
    return {
      title: `Helm release ${fullNameOf(release)} ${status === 'failed' ? 'has failed' : `is still ${status}`}`,
      reason: description,
      follows: [release],
      advice: { text: releaseNotDeployed.nextStep, command: command`helm history ${release}` },
    };
  }),
};
