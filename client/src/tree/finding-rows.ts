// Findings in the tree. A side bar has room for a few words, so each row begins with what it is about.
import type { Overview, OverviewFinding, Spot } from '../../../server/src/protocol';
import { cite, citeInFull } from '../overview/citations';
import { momentIn } from '../overview/clock-time';
import { describeOngoing, linksOf, type NestedFinding } from '../overview/finding-groups';
import type { TreeRow } from './tree-row';

/** What fits beside the icons at the side bar's default width. */
const MAX_LABEL_LENGTH = 28;

/** Nesting would take the room of the names, so the links stand one under another, each after its cause. */
export function chainRows(chain: NestedFinding, overview: Overview): TreeRow[] {
  return linksOf(chain).map(({ finding, depth }) => findingRow(finding, overview, depth > 0));
}

/** Its effects are folded under it. */
export function causeRow(chain: NestedFinding, overview: Overview): TreeRow {
  const row = findingRow(chain.finding, overview);
  return { ...row, children: () => [...(row.children?.() ?? []), ...chainRows(chain, overview).slice(1)] };
}

export function findingRow(finding: OverviewFinding, overview: Overview, isEffect = false): TreeRow {
  const { label, about, change, severity, message, reason, evidence, startMs } = finding;
  const cause = overview.findings.find(({ id }) => id === finding.causedBy);
  const own = [describeOngoing(finding), momentIn(overview, startMs)].filter(Boolean).join(' · ');
  return {
    label: [isEffect && '└', change && `[${change}]`, about ? nameOf(about) : label]
      .filter(Boolean)
      .join(' '),
    description: about ? about.trouble : own,
    tooltip: [message, cause && `It follows from: ${cause.label}`, citeInFull(finding, overview)]
      .filter(Boolean)
      .join('\n'),
    icon: severity,
    severity,
    item: finding,
    query: { findingId: finding.id },
    subjects: finding.subjects,
    children: () => [
      evidenceRow(reason ?? own, finding, overview),
      ...evidence.map((spot) => evidenceRow(spot.note, spot, overview)),
    ],
  };
}

/** `Pod web`, or the name alone where that takes all the room. */
function nameOf({ kind, name }: NonNullable<OverviewFinding['about']>): string {
  const whole = `${kind} ${name}`.trim();
  return whole.length <= MAX_LABEL_LENGTH ? whole : name;
}

function evidenceRow(note: string, item: Spot, overview: Overview): TreeRow {
  return {
    label: cite(item, overview),
    description: note,
    tooltip: `${note}\n${citeInFull(item, overview)}`,
    item,
  };
}
