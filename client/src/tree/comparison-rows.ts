// A comparison with good runs, in the tree and the status item.
import plur from 'plur';
import type {
  Change,
  Overview,
  OverviewComparedPhase,
  OverviewMessage,
  Query,
} from '../../../server/src/protocol';
import type { TreeRow } from './tree-row';

export const NEW_MESSAGES: { query: Query; label: string } = {
  query: { newMessages: true },
  label: 'New messages',
};

export function comparisonRows(overview: Overview): TreeRow[] {
  const { goodRuns, comparison } = overview;
  if (!goodRuns) return [];
  const label = `Compared with ${goodRuns.names.join(', ')}`;
  const description = describeNews(overview);
  const differences = [
    ...slowerPhases(overview).map(slowerRow),
    ...(comparison?.newMessages ?? []).map(messageRow),
  ];
  return [
    {
      id: 'Comparison',
      label,
      description,
      tooltip: [label, goodRuns.failure ?? [], comparison?.summary ?? []].flat().join('\n'),
      icon: goodRuns.failure ? 'warning' : 'git-compare',
      isComparison: true,
      children: differences.length > 0 ? () => differences : undefined,
    },
  ];
}

function slowerPhases({ comparison }: Overview): OverviewComparedPhase[] {
  return comparison?.phases.filter(({ change }) => change === 'slower') ?? [];
}

function slowerRow({ name, own, usual }: OverviewComparedPhase): TreeRow {
  return { label: name, description: `${own?.length}, usually ${usual?.length}`, icon: 'watch', item: own };
}

function messageRow(message: OverviewMessage): TreeRow {
  const { label, count } = message;
  return { label, description: `new message × ${count}`, icon: 'diff-added', item: message };
}

/** `3 new, 1 worse, 1 slower`, of the errors, warnings and phases. Failing those, the new messages that matter. */
export function describeNews(overview: Overview): string {
  const { findings, goodRuns, comparison } = overview;
  if (goodRuns?.failure) return 'good run not read';
  const counts = (['new', 'worse'] satisfies Change[]).flatMap((wanted) => {
    const { length } = findings.filter(({ change, severity }) => change === wanted && severity !== 'info');
    return length > 0 ? `${length} ${wanted}` : [];
  });
  const slower = slowerPhases(overview).length;
  if (slower > 0) counts.push(`${slower} slower`);
  if (counts.length > 0) return counts.join(', ');
  const messages = comparison?.newMessages.filter(({ isMinor }) => !isMinor).length;
  return messages ? `${messages} new ${plur('message', messages)}` : 'nothing new';
}
