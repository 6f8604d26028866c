// In a bundle, a finding's other records lie in files that are not in view.
import type { OverviewFinding, Spot } from '../../../server/src/protocol';
import type { NestedFinding } from '../overview/finding-groups';
import type { TreeRow } from './tree-row';

export function evidenceRows(chain: NestedFinding): TreeRow[] {
  if (chain.effects.length === 0) return spotRows(chain.finding);
  const cited = linksOf(chain).filter(({ evidence }) => evidence.length > 0);
  const children = (): TreeRow[] =>
    cited.map((finding) => ({
      ...spotRow(finding.label, finding),
      isUnfolded: true,
      children: () => spotRows(finding),
    }));
  return cited.length > 0 ? [{ label: 'Evidence', description: '', icon: 'references', children }] : [];
}

export function citationOf({ path, line }: Spot): string {
  return `${path}:${line + 1}`;
}

function linksOf({ finding, effects }: NestedFinding): OverviewFinding[] {
  return [finding, ...effects.flatMap(linksOf)];
}

function spotRows({ evidence, startMs }: OverviewFinding): TreeRow[] {
  return evidence.map(({ note, ...spot }) => spotRow(note, { ...spot, startMs }));
}

function spotRow(label: string, item: NonNullable<TreeRow['item']>): TreeRow {
  return { label, description: citationOf(item), tooltip: `${label}\n${citationOf(item)}`, item };
}
