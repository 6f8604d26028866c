// systemd tells of every exit of a unit, and the unit itself mostly says more.
import type { Cluster } from '../../cluster/cluster';
import { unitExited } from '../catalogue/nodes/unit-exited';
import type { Witness } from '../fault';

/** Without systemd's word on a unit whose own death or whose status is known. */
export function withoutEchoesOfSystemd(witnesses: readonly Witness[], { inventory }: Cluster): Witness[] {
  const known = [
    ...witnesses.flatMap(({ isDeath, run }) =>
      isDeath && run ? [run.component, run.unit.split(' ').at(-1)] : [],
    ),
    ...inventory.all('NodeService').map(({ object }) => object.unit),
  ];
  // The programs of k3s-agent, rke2-server and docker are k3s, rke2 and dockerd.
  const programOf = (name = ''): string => name.replace(/-(?:agent|server)$|(?<=docker)d$/, '');
  const programs = new Set(known.map((name) => programOf(name)));
  return witnesses.filter(
    ({ rule, subject }) => rule !== unitExited || !programs.has(programOf(subject?.name)),
  );
}
