import { lacks, specOf } from '../../../cluster/checks/objects';
import { containerIn } from '../../../cluster/entity';
import type { Mount } from '../../../objects/parts/container';
import { joinParts } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { ownerTitleOf } from '../../titles';

const REFUSED =
  /permission denied|operation not permitted|\bEACCES\b|AccessDeniedException|(read-only file system|\bEROFS\b)/i;
const PATH = /(?<![\w/:.])\/[\w.-][\w./-]*/g;
/** Volumes that a program keeps its own files in. */
const HOLDS_DATA = /^(?:persistentVolumeClaim|hostPath|nfs|csi|ephemeral)$/;

export const mountNotAccessible: Rule = {
  id: 'mount-not-accessible',
  title: 'A container may not use its volume',
  meaning:
    'The container dies because a file on one of its volumes is closed to its user, or because the volume or its root file system is read-only.',
  nextStep:
    'Give the files to the user that the container runs as. fsGroup does that for most volumes, but not for hostPath or NFS.',
  severity: 'error',
  breaks: ['running'],
  sample: {
    'pods.yaml': `kind: Pod
metadata: {name: db, namespace: shop}
spec:
  containers: [{name: db, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes: [{name: data, hostPath: {path: /srv/db}}]
status: {containerStatuses: [{name: db, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}}]}`,
    'pods/shop_db_c997/db/3.log': 'FATAL: could not open /data/wal: Permission denied',
  },
  check: checking('Pod', (pod, cluster) => {
    if (!lacks(pod, 'running', cluster)) return undefined;
    const entity = cluster.entityOf(pod);
    const spec = specOf(pod, cluster);
    return (spec.containers ?? []).flatMap(({ name, mounts = [], securityContext }): Found[] => {
      const victim = cluster.resolve(containerIn(entity, name));
      const error = cluster.outputsOf(victim).findLast(({ lastError }) => lastError)?.lastError;
      const [refusal, isReadOnly] = REFUSED.exec(error?.reason ?? '') ?? [];
      if (!error || !refusal || cluster.stateOf(victim, 'running')?.isMet !== false) return [];
      const paths = error.reason.match(PATH) ?? [];
      const holdsData = ({ volume }: Mount): boolean =>
        HOLDS_DATA.test(spec.volumes?.find((one) => one.name === volume)?.type ?? '');
      const [only, another] = mounts.filter(holdsData);
      const named = mounts.findLast(({ path }) =>
        paths.some((one) => `${one}/`.startsWith(`${path.replace(/\/$/, '')}/`)),
      );
      // A file that is named without its folder is most likely on the only volume that holds data.
      const mount =
        named ??
        (paths.length === 0 && !another && /\b(?:file|open|dir|mkdir|chown|write)/i.test(error.reason)
          ? only
          : undefined);
      if (!mount && !(isReadOnly && securityContext?.readOnlyRootFilesystem)) return [];
      const user = securityContext?.runAsUser ?? spec.securityContext?.runAsUser;
      const where = mount ? `volume ${mount.volume} at ${mount.path}` : 'its root file system';
      const why = isReadOnly
        ? `cannot write to ${where}, which is read-only`
        : joinParts(
            [`dies of "permission denied" on ${where}`, user !== undefined && `as user ${user}`],
            ', ',
          );
      const text = !isReadOnly
        ? mountNotAccessible.nextStep
        : mount
          ? 'Mount the volume without readOnly, or write elsewhere.'
          : 'Mount an emptyDir where the program writes.';
      return [
        {
          title: `${ownerTitleOf(entity, cluster)} ${why}`,
          reason: error.reason,
          victim,
          place: cluster.placeAt(error.reasonOrdinal),
          advice: { text, command: command`kubectl get pod ${entity} -o yaml` },
        },
      ];
    });
  }),
};
