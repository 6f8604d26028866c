import { isLive } from '../../../cluster/checks/objects';
import type { Condition } from '../../../objects/parts/common';
import { joinParts } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { firstFitting, titleOf } from '../../titles';

/** The conventional types, the most telling first. Whether any other is good or bad when true cannot be known. */
const BAD_WHEN: readonly (readonly [string, Condition['status']])[] = [
  ['Failed', 'True'],
  ['Stalled', 'True'],
  ...[
    'Ready',
    'Available',
    'Healthy',
    'Established',
    'Accepted',
    'Programmed',
    'Synced',
    'AbleToScale',
    'ScalingActive',
  ].map((type) => [type, 'False'] as const),
  ['Degraded', 'True'],
];
/** An autoscaler says so of a workload that was scaled to zero by hand. */
const ON_PURPOSE = /^(?:ScalingDisabled|Suspended|Paused|Disabled)$/;

export const conditionFailing: Rule = {
  id: 'condition-failing',
  title: 'An object says that it is not ready',
  meaning:
    'An object of a kind that has no checks of its own, such as a Certificate or an autoscaler, reports a failure in its conditions.',
  nextStep: 'Read its conditions and Events, then the log of its controller.',
  severity: 'warning',
  breaks: ['service'],
  sample: `apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: shop}
status: {conditions: [{type: Ready, status: 'False', reason: DoesNotExist, message: Issuer "ca" is not ready}]}`,
  check: checking('Other', (known, cluster): Found | undefined => {
    const { conditions = [], apiGroup } = known.object;
    const [bad] = BAD_WHEN.flatMap(([type, status]) =>
      conditions.filter((one) => one.type === type && one.status === status),
    );
    if (!bad || !isLive(known.object) || ON_PURPOSE.test(bad.reason ?? '')) return undefined;
    const entity = cluster.entityOf(known);
    const lead = `${titleOf(entity)} reports ${bad.type}=${bad.status}`;
    return {
      title: firstFitting(joinParts([lead, bad.message], ': '), joinParts([lead, bad.reason], ': ')),
      reason: bad.message ?? bad.reason,
      sinceMs: bad.sinceMs,
      advice: {
        text: conditionFailing.nextStep,
        command: command`kubectl describe ${joinParts([entity.kind.toLowerCase(), apiGroup], '.')} ${entity}`,
      },
    };
  }),
};
