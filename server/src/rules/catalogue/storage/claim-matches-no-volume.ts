import { pendingClaimOf } from '../../../cluster/checks/claims';
import type { Candidate, Mismatch } from '../../../cluster/kubernetes/binding';
import { formatSelector, selectorOf } from '../../../cluster/kubernetes/selectors';
import { fullNameOf } from '../../../facts/subject';
import type { PersistentVolumeClaim } from '../../../objects/kinds/persistent-volume-claim';
import { listOf } from '../../../text/phrases';
import { checking } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';

const REMEDIES: Readonly<Record<Mismatch, string>> = {
  'storage class': 'Give the claim and the volume the same storageClassName.',
  selector: "Label the volume, or recreate the claim with the volume's labels.",
  capacity: 'Provide a larger volume, or recreate the claim with a smaller request.',
  'access mode': 'Give the claim and the volume the same access mode.',
  'volume mode': 'Give the claim and the volume the same volumeMode.',
  taken: 'Provide another volume: each binds to one claim only.',
  released: "Provide another volume, or remove this one's claimRef if its old data may be reused.",
  unusable: 'Provide another volume.',
};

export const claimMatchesNoVolume: Rule = {
  id: 'claim-matches-no-volume',
  title: 'A claim matches no volume',
  meaning:
    'Nothing provisions a volume for the claim, and none of the volumes that exist fits it. The finding compares it with the one that comes nearest.',
  nextStep: 'Create a PersistentVolume for the claim, or give it a storage class that provisions one.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: PersistentVolume, metadata: {name: disk-1}, spec: {capacity: {storage: 1Gi}}, status: {phase: Available}}
  - kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop}
    spec: {storageClassName: '', resources: {requests: {storage: 5Gi}}}
    status: {phase: Pending}`,
  check: checking('PersistentVolumeClaim', (known, cluster) => {
    const pending = pendingClaimOf(known, cluster);
    if (pending?.waitsFor !== 'volume') return undefined;
    const { object: claim } = known;
    const { nearest, isUsed } = pending;
    const lead = `Claim ${fullNameOf(cluster.entityOf(known))}`;
    const severity = isUsed === false ? 'warning' : undefined;
    const [mismatch] = nearest?.mismatches ?? [];
    if (!nearest || !mismatch)
      return {
        title: `${lead} is not bound: ${lackOf(claim, nearest)}`,
        advice: { text: claimMatchesNoVolume.nextStep, command: 'kubectl get pv,storageclass' },
        severity,
      };
    const volume = cluster.inventory.get('PersistentVolume', '', nearest.volume.name);
    return {
      title: `${lead} ${wordsFor(mismatch, claim, nearest)}`,
      detail:
        nearest.mismatches.length > 1
          ? `It also ${listOf(nearest.mismatches.slice(1).map((one) => wordsFor(one, claim, nearest)))}.`
          : undefined,
      evidence: [
        ...known.places.slice(1).map((place) => ({ place, note: 'Another view of the claim' })),
        ...(volume ? [{ place: volume.place, note: 'The volume that comes nearest' }] : []),
      ],
      advice: { text: REMEDIES[mismatch], command: command`kubectl describe pv ${nearest.volume.name}` },
      severity,
    };
  }),
};

function lackOf({ volumeName, storageClass }: PersistentVolumeClaim, nearest: Candidate | undefined): string {
  if (nearest)
    return `volume ${nearest.volume.name} must differ from it in capacity, access mode or selector`;
  if (volumeName) return `its volume ${volumeName} does not exist`;
  return storageClass
    ? `no volume is available for it, and storage class ${storageClass} provisions none`
    : 'no volume is available for it, and it has no storage class';
}

function wordsFor(mismatch: Mismatch, claim: PersistentVolumeClaim, { volume }: Candidate): string {
  const but = `but volume ${volume.name}`;
  switch (mismatch) {
    case 'storage class':
      return `asks for ${claim.storageClass ? `storage class ${claim.storageClass}` : 'no storage class'}, ${but} has ${volume.storageClass || 'none'}`;
    case 'selector':
      return `has the selector ${formatSelector(claim.selector ?? [])}, ${but} has ${formatSelector(selectorOf(volume.labels ?? {})) || 'no labels'}`;
    case 'capacity':
      return `asks for ${claim.request?.text}, ${but} has a capacity of ${volume.capacity?.text}`;
    case 'access mode':
      return `asks for access mode ${listOf(claim.accessModes ?? [])}, ${but} offers ${listOf(volume.accessModes ?? [])}`;
    case 'volume mode':
      return `asks for volume mode ${claim.volumeMode}, ${but} has ${volume.volumeMode}`;
    case 'taken':
      return `finds no free volume: ${volume.name} is already ${volume.phase === 'Bound' ? 'bound to' : 'reserved for'} claim ${volume.claim}`;
    case 'released':
      return `finds no free volume: ${volume.name} is Released, and still bound to the deleted claim ${volume.claim}`;
    case 'unusable':
      return `finds no free volume: ${volume.name} ${volume.isDeleted ? 'is being deleted' : 'has failed'}`;
  }
}
