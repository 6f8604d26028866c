// Which volumes a claim can bind to, as the persistent volume controller matches them.
import type { PersistentVolume } from '../../objects/kinds/persistent-volume';
import type { PersistentVolumeClaim } from '../../objects/kinds/persistent-volume-claim';
import { exceeds } from './resources';
import { matchesSelector } from './selectors';

export type Mismatch =
  | 'storage class'
  | 'selector'
  | 'capacity'
  | 'access mode'
  | 'volume mode'
  /** Bound to another claim, or kept for one. */
  | 'taken'
  /** Its claim was deleted, and it keeps that claim's data. */
  | 'released'
  /** Failed, or being deleted. */
  | 'unusable';

export interface Candidate {
  readonly volume: PersistentVolume;
  /** Empty if it fits, as far as the objects show. */
  readonly mismatches: readonly Mismatch[];
}

export function mismatchesOf(claim: PersistentVolumeClaim, volume: PersistentVolume): Mismatch[] {
  const isKeptForIt = volume.claim === `${claim.namespace}/${claim.name}`;
  const isNamed = claim.volumeName === volume.name;
  const { request, selector, accessModes = [] } = claim;
  const tests: readonly (readonly [Mismatch, boolean | undefined])[] = [
    ['released', volume.phase === 'Released'],
    ['taken', volume.phase !== 'Released' && !isKeptForIt && (!!volume.claim || volume.phase === 'Bound')],
    ['unusable', volume.phase === 'Failed' || volume.isDeleted],
    ['storage class', !isKeptForIt && differ(claim.storageClass, volume.storageClass)],
    [
      'selector',
      !isKeptForIt && !isNamed && selector && volume.labels && !matchesSelector(selector, volume.labels),
    ],
    ['capacity', request && volume.capacity && exceeds(request.value, volume.capacity.value)],
    ['access mode', accessModes.some((mode) => volume.accessModes?.includes(mode) === false)],
    ['volume mode', differ(claim.volumeMode, volume.volumeMode)],
  ];
  return tests.filter(([, fails]) => fails).map(([mismatch]) => mismatch);
}

/** The volume that comes nearest. Of two that are as near, a free one is likelier to be meant for the claim. */
export function nearestVolume(
  claim: PersistentVolumeClaim,
  volumes: readonly PersistentVolume[],
): Candidate | undefined {
  let nearest: Candidate | undefined;
  for (const volume of volumes) {
    const candidate = { volume, mismatches: mismatchesOf(claim, volume) };
    if (!nearest || distanceOf(candidate) < distanceOf(nearest)) nearest = candidate;
  }
  return nearest;
}

function distanceOf({ mismatches }: Candidate): number {
  return mismatches.length + (mismatches.includes('taken') ? 0.5 : 0);
}

function differ(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && one !== other;
}
