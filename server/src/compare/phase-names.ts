// Which phases of different runs are the same one, though a task and a log may name it differently.
import { EXTENDS_NAME, likenessOf } from '../cluster/installs/names';
import type { PhaseKind } from '../protocol';
import { maskCredentials } from '../text/credentials';

export interface NamedPhase {
  readonly kind: PhaseKind;
  readonly name: string;
  /** Null if no log shows it. */
  readonly nameInLog: string | null;
}

/** Tests make namespaces and releases with a generated suffix. */
const GENERATED =
  /-(?:(?=[a-z]{0,63}\d)[\da-f]{7,}|\d{4,}|(?=[a-z]{0,9}\d)[24-9b-df-hj-np-tv-z]{5,10})(?![a-z\d])/g;

export function lastingPhaseName(name: string): string {
  return maskCredentials(name).replace(GENERATED, '-#');
}

/** Each list is one run's, and has a name once. Each row has at most one phase of each list. */
export function alignPhases<Named extends NamedPhase>(
  lists: readonly (readonly Named[])[],
): [Named, ...Named[]][] {
  type Row = [Named, ...Named[]];
  const rows: Row[] = [];
  const [byName, byNameInLog] = [new Map<string, Row>(), new Map<string, Row>()];
  for (const list of lists) {
    const homes = new Map<Named, Row>();
    const taken = new Set<Row>();
    const finders: ((phase: Named) => Row | undefined)[] = [
      ({ kind, name }) => byName.get(`${kind} ${name}`),
      ({ kind, nameInLog }) => (nameInLog === null ? undefined : byNameInLog.get(`${kind} ${nameInLog}`)),
      (phase) => rows.find((row) => !taken.has(row) && mayBeSame(row[0], phase)),
    ];
    for (const find of finders)
      for (const phase of list) {
        const row = homes.has(phase) ? undefined : find(phase);
        if (!row || taken.has(row)) continue;
        homes.set(phase, row);
        taken.add(row);
      }
    for (const phase of list) {
      const known = homes.get(phase);
      const row: Row = known ?? [phase];
      if (known) known.push(phase);
      else rows.push(row);
      byName.set(`${phase.kind} ${phase.name}`, row);
      if (phase.nameInLog !== null) byNameInLog.set(`${phase.kind} ${phase.nameInLog}`, row);
    }
  }
  return rows;
}

/** The name that a task gave it, if any did. */
export function bestNamed<Named extends NamedPhase>(row: readonly [Named, ...Named[]]): Named {
  return row.find(({ name, nameInLog }) => name !== nameInLog) ?? row[0];
}

/** Two names from logs, or two from tasks, that differ are of two installs. */
function mayBeSame(a: NamedPhase, b: NamedPhase): boolean {
  const [byLog, other] = a.nameInLog === null ? [b, a] : [a, b];
  const shareNoSource = other.nameInLog === null && byLog.nameInLog === byLog.name;
  return shareNoSource && a.kind === b.kind && likenessOf(a.name, b.name) >= EXTENDS_NAME;
}
