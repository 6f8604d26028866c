// Builds a query one condition at a time.
import type { Query } from '../../../server/src/protocol';
import { withoutIcons } from '../workbench/escaping';
import { CONDITIONS, type Condition, type Dialogue, type Row } from './filter-conditions';

export async function askForFilter(
  dialogue: Dialogue,
  initial: Query = {},
): Promise<{ query: Query; label: string } | undefined> {
  const { prompts, overview } = dialogue;
  for (let query = initial; ;) {
    const rows = CONDITIONS.filter(
      ({ key, appliesTo }) => query[key] !== undefined || !appliesTo || appliesTo(overview),
    ).map((condition) => {
      const value = query[condition.key];
      return { condition, words: value === undefined ? '' : condition.describe(value, overview) };
    });
    const label = rows.flatMap(({ words }) => words || []).join(', ');
    const show: Row[] = [
      { label: '$(check) Show the matching records', description: withoutIcons(label) },
      { label: 'or narrow further', isSeparator: true },
    ];
    const conditions = rows.map(({ condition, words }) => ({
      label: `$(${condition.icon}) ${condition.name}`,
      description: withoutIcons(words),
      condition,
    }));
    const picked = await prompts.pick<Row & { condition?: Condition }>(
      [...(label ? show : []), ...conditions],
      {
        title: 'Filter the log',
        placeHolder: 'Choose a condition. Conditions combine.',
      },
    );
    if (!picked?.condition) return picked && { query, label };
    query = { ...query, [picked.condition.key]: await picked.condition.ask(dialogue, query) };
  }
}
