// systemd tells of every exit of a unit, and the unit itself mostly says more.
import type { Run } from '../../analysis/run';
import type { Cluster } from '../../cluster/cluster';
import { unitExited } from '../catalogue/nodes/unit-exited';
import type { Witness } from '../fault';

/** systemd's word is dropped where the unit's own death or its status is known, and is otherwise about its process. */
export function withUnitsResolved(witnesses: readonly Witness[], cluster: Cluster): readonly Witness[] {
  if (!witnesses.some(({ rule }) => rule === unitExited)) return witnesses;
  const known = new Set([
    ...witnesses.flatMap(({ isDeath, run }) => (isDeath && run ? programsOf(run) : [])),
    ...cluster.inventory.all('NodeService').map(({ object }) => programOf(object.unit)),
  ]);
  return witnesses.flatMap((witness) => {
    if (witness.rule !== unitExited) return witness;
    const program = programOf(witness.subject?.name);
    if (known.has(program)) return [];
    const node = witness.run?.provenance.node;
    const isOwn = (run: Run): boolean => run.provenance.node === node && programsOf(run).includes(program);
    const victim = cluster
      .ofKind('Process')
      .find((one) => cluster.runsOf(one).some((run) => run.stream !== witness.run?.stream && isOwn(run)));
    return { ...witness, victim };
  });
}

function programsOf({ component, unit }: Run): string[] {
  return [component, unit.split(' ').at(-1)].map(programOf);
}

/** The programs of k3s-agent, rke2-server and docker are k3s, rke2 and dockerd. */
function programOf(name = ''): string {
  return name.replace(/-(?:agent|server)$|(?<=docker)d$/, '');
}
