// The scheduler's own account: `0/4 nodes are available: 1 node(s) were unschedulable, 3 Insufficient cpu.`
import type { Node } from '../../../objects/kinds/node';
import { isControlPlaneTaint, latestFilterFirst, type Objection, type Obstacle } from './objection';
import { isControlPlane } from './obstacles';

/** The wordings of 1.16 to 1.35. The first that matches wins. */
const REASONS: readonly (readonly [RegExp, Objection])[] = [
  [/were unschedulable/, { filter: 'cordon' }],
  [
    /volume node affinity|PersistentVolume's node affinity|no available volume zone/,
    { filter: 'volume affinity' },
  ],
  [/ReadWriteOncePod/, { filter: 'claim in use' }],
  [/didn't find available persistent volumes/, { filter: 'volume binding' }],
  [/didn't match (?:Pod's node affinity|node selector)/, { filter: 'node selector or affinity' }],
  [/didn't have free ports/, { filter: 'host port' }],
  [/Too many pods/, { filter: 'resource', resource: 'pods' }],
  [/topology spread constraints \(missing/, { filter: 'topology spread', lacksLabel: true }],
  [/topology spread constraints/, { filter: 'topology spread' }],
  [/existing pods anti-affinity/, { filter: 'existing anti-affinity' }],
  [/pod anti-affinity rules/, { filter: 'pod anti-affinity' }],
  [/pod affinity rules/, { filter: 'pod affinity' }],
];

/** Nodes that a plugin ruled out beforehand, as for a DaemonSet's pod, and the sum that old versions add to its parts. */
const NO_REASON =
  /didn't satisfy plugin|didn't match pod affinity\/anti-affinity|filtered out by the prefilter/;

/** What the filters found, without the account of preemption, and without the control plane's nodes where there are others. */
export function accountIn(message: string): string | undefined {
  const parts = partsOf(message);
  const ofWorkers = parts.filter((part) => !isControlPlaneTaint(objectionIn(part)));
  return (ofWorkers.length > 0 ? ofWorkers : parts).join(', ') || undefined;
}

/** The decisive one first, without the control plane's nodes where there are others. */
export function obstaclesIn(message: string, nodes: readonly Node[]): Obstacle[] {
  const obstacles = partsOf(message).flatMap((part): Obstacle[] => {
    const [, count, text] = /^(\d+) (.+)/.exec(part) ?? [];
    return text && !NO_REASON.test(text)
      ? [{ objection: objectionIn(text), count: Number(count), nodes: [] }]
      : [];
  });
  const cordonedOnPurpose = nodes.filter((node) => node.isUnschedulable && isControlPlane(node)).length;
  const ofWorkers = obstacles
    .map((one) =>
      one.objection.filter === 'cordon' ? { ...one, count: one.count - cordonedOnPurpose } : one,
    )
    .filter(({ objection, count }) => count > 0 && !isControlPlaneTaint(objection));
  return (ofWorkers.length > 0 ? ofWorkers : obstacles).sort(latestFilterFirst);
}

function partsOf(message: string): string[] {
  const [, reasons = ''] = /\d+ nodes are available: (.*)/.exec(message) ?? [];
  return (reasons.split(/\.,? (?:preemption|no new claims)|\.$/, 1)[0] ?? '').split(/, (?=\d+ )/);
}

function objectionIn(text: string): Objection {
  const [, resource] = /^Insufficient (\S+)/.exec(text) ?? [];
  if (resource) return { filter: 'resource', resource };
  const [, key, value = ''] = /taint \{([^:{}]+): ?([^{}]*)\}/.exec(text) ?? [];
  if (key) return { filter: 'taint', taint: { key, value, effect: '' } };
  if (text.includes('taint')) return { filter: 'taint' };
  return REASONS.find(([wording]) => wording.test(text))?.[1] ?? { filter: 'other', text };
}
