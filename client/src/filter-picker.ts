// Builds a query one condition at a time.
import { QuickPickItemKind, window, type QuickPickItem, type Uri } from 'vscode';
import type { Overview, Query } from '../../server/src/protocol';
import { timeOfDay } from './clock-time';
import { withoutIcons } from './messages';
import type { Server } from './server';

interface Context {
  readonly overview: Overview;
  readonly query: Query;
  /** Why a query cannot be used, if it cannot. */
  readonly check: (query: Query) => Promise<string | null>;
}

interface Answer {
  readonly query: Query;
  /** For the picker and the view's title. */
  readonly label: string;
}

interface Condition {
  readonly name: string;
  readonly icon: string;
  /** Resolves to null to drop the condition, and to undefined to leave it as it was. */
  ask(context: Context, isSet: boolean): Promise<Answer | null | undefined>;
}

const LEVELS = [
  ['warning', 'warnings and worse'],
  ['error', 'errors and worse'],
  ['fatal', 'fatal records and crashes'],
] as const;

const CONDITIONS: readonly Condition[] = [
  {
    name: 'Level',
    icon: 'warning',
    ask: () =>
      choose(
        'Level',
        LEVELS.map(([level, label]) => ({ label, query: { level } })),
      ),
  },
  {
    name: 'Phase',
    icon: 'package',
    ask: ({ overview }) =>
      choose(
        'Phase',
        overview.phases.map(({ id, label, detail, startMs }) => ({
          label,
          description: `${timeOfDay(startMs)} · ${detail}`,
          query: { phase: id },
        })),
      ),
  },
  {
    name: 'Finding',
    icon: 'bug',
    ask: ({ overview }) =>
      choose(
        'Finding',
        overview.findings.map(({ id, label, severity, startMs }) => ({
          label,
          description: `${severity} · ${timeOfDay(startMs)}`,
          query: { findingId: id },
        })),
      ),
  },
  typed(
    'From time',
    'watch',
    'since',
    'from',
    ({ startMs }) => `On the log's own clock, such as ${timeOfDay(startMs)}`,
  ),
  typed(
    'Until time',
    'watch',
    'until',
    'until',
    ({ endMs }) => `On the log's own clock, such as ${timeOfDay(endMs)}`,
  ),
  typed('Source file', 'file-code', 'source', 'source', () => 'Such as dispatcher.go or dispatcher.go:210'),
  typed('Text', 'search', 'contains', 'with', () => 'Records that contain this text, in either case'),
  typed('Minimum trace duration', 'dashboard', 'slowerThan', 'slower than', () => 'Such as 500ms or 3s'),
  {
    name: 'Hide routine noise',
    icon: 'eye-closed',
    ask: (_, isSet) =>
      Promise.resolve(isSet ? null : { query: { hideRoutine: true }, label: 'routine hidden' }),
  },
];

export async function pickFilter(server: Server, log: Uri): Promise<Answer | undefined> {
  const overview = await server.request('kubeKlog/overview', log, {});
  const check = (query: Query): Promise<string | null> =>
    server.request('kubeKlog/checkQuery', log, { query });
  const answers = new Map<Condition, Answer>();
  for (;;) {
    const query = [...answers.values()].reduce<Query>((all, answer) => ({ ...all, ...answer.query }), {});
    const label = [...answers.values()].map((answer) => answer.label).join(', ');
    const show: QuickPickItem[] = [
      { label: '$(check) Show the matching records', description: withoutIcons(label) },
      { label: 'or narrow further', kind: QuickPickItemKind.Separator },
    ];
    const items = CONDITIONS.map((condition) => ({
      label: `$(${condition.icon}) ${condition.name}`,
      description: withoutIcons(answers.get(condition)?.label ?? ''),
      condition,
    }));
    const picked = await window.showQuickPick<QuickPickItem & { condition?: Condition }>(
      [...(answers.size > 0 ? show : []), ...items],
      {
        title: 'Filter the log',
        placeHolder: 'Choose a condition. Conditions combine.',
      },
    );
    if (!picked?.condition) return picked && { query, label };

    const answer = await picked.condition.ask({ overview, query, check }, answers.has(picked.condition));
    if (answer === null) answers.delete(picked.condition);
    else if (answer) answers.set(picked.condition, answer);
  }
}

async function choose(
  title: string,
  choices: readonly (Answer & QuickPickItem)[],
): Promise<Answer | null | undefined> {
  const items = [
    ...choices.map((choice) => ({ ...choice, label: withoutIcons(choice.label) })),
    { label: 'Any', query: undefined },
  ];
  const picked = await window.showQuickPick(items, { title, matchOnDescription: true });
  return picked && (picked.query ? picked : null);
}

function typed(
  name: string,
  icon: string,
  key: 'since' | 'until' | 'source' | 'contains' | 'slowerThan',
  preposition: string,
  hint: (overview: Overview) => string,
): Condition {
  async function ask({ overview, query, check }: Context): Promise<Answer | null | undefined> {
    const value = await window.showInputBox({
      title: name,
      prompt: hint(overview),
      value: String(query[key] ?? ''),
      validateInput: (text) => (text === '' ? null : check({ ...query, [key]: text })),
    });
    if (value === undefined) return undefined;
    return value === '' ? null : { query: { [key]: value }, label: `${preposition} ${value}` };
  }
  return { name, icon, ask };
}
