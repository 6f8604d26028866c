// The conditions of the filter dialogue, and how each is asked for.
import type { Overview, Query } from '../../../server/src/protocol';
import { momentIn } from '../overview/clock-time';
import { withoutIcons } from '../workbench/escaping';

export interface Row {
  readonly label: string;
  readonly description?: string;
  readonly isSeparator?: boolean;
}

/** How the user is asked. Each resolves to undefined when it is dismissed. */
export interface Prompts {
  pick<Picked extends Row>(
    rows: readonly Picked[],
    options: { title: string; placeHolder?: string; matchOnDescription?: boolean },
  ): PromiseLike<Picked | undefined>;
  type(options: {
    title: string;
    prompt: string;
    value: string;
    validateInput: (text: string) => Promise<string | null> | null;
  }): PromiseLike<string | undefined>;
}

export interface Dialogue {
  readonly prompts: Prompts;
  readonly overview: Overview;
  /** Why a query cannot be used, if it cannot. */
  readonly check: (query: Query) => Promise<string | null>;
}

type Value = Query[keyof Query];

export interface Condition {
  readonly name: string;
  readonly icon: string;
  readonly key: keyof Query;
  /** Without this it is offered for every log, as it is while it is set. */
  readonly appliesTo?: (overview: Overview) => boolean;
  /** For the picker and the view's title. */
  describe(value: Value, overview: Overview): string;
  /** Resolves to its next value, which is undefined to drop it. */
  ask(dialogue: Dialogue, query: Query): Promise<Value>;
}

export const CONDITIONS: readonly Condition[] = [
  chosen('Level', 'warning', 'level', () => [
    { value: 'warning', label: 'warnings and worse' },
    { value: 'error', label: 'errors and worse' },
    { value: 'fatal', label: 'fatal records and crashes' },
  ]),
  {
    ...chosen('Component', 'server-process', 'component', ({ logs }) =>
      [...new Set(logs.flatMap(({ writer }) => writer ?? []))]
        .sort()
        .map((value) => ({ value, label: value })),
    ),
    appliesTo: ({ isBundle }) => isBundle,
  },
  chosen('Phase', 'package', 'phase', (overview) =>
    overview.phases.map(({ id, label, detail, startMs }) => ({
      value: id,
      label,
      description: `${momentIn(overview, startMs)} · ${detail}`,
    })),
  ),
  chosen('Finding', 'bug', 'findingId', (overview) =>
    overview.findings.map(({ id, label, severity, startMs }) => ({
      value: id,
      label,
      description: `${severity} · ${momentIn(overview, startMs)}`,
    })),
  ),
  typed(
    'From time',
    'watch',
    'since',
    'from',
    (overview) => `On the log's own clock, such as ${momentIn(overview, overview.startMs)}`,
  ),
  typed(
    'Until time',
    'watch',
    'until',
    'until',
    (overview) => `On the log's own clock, such as ${momentIn(overview, overview.endMs)}`,
  ),
  typed('Source file', 'file-code', 'source', 'source', () => 'Such as dispatcher.go or dispatcher.go:210'),
  typed('Text', 'search', 'contains', 'with', () => 'Records that contain this text, in either case'),
  typed('Object', 'symbol-object', 'about', 'about', () => 'The name of a pod, node, Service or image'),
  typed('Minimum trace duration', 'dashboard', 'slowerThan', 'slower than', () => 'Such as 500ms or 3s'),
  switched('Hide routine noise', 'eye-closed', 'hideRoutine', 'routine hidden'),
  {
    ...switched('Only requests', 'globe', 'requests', 'requests'),
    appliesTo: ({ load }) => load !== undefined,
  },
  {
    ...switched('Only new messages', 'git-compare', 'newMessages', 'new messages'),
    appliesTo: ({ comparison }) => comparison !== undefined,
  },
  // A view from the tree or from the statistics has these. Here they can only be dropped.
  { ...switched('Only the chosen logs', 'files', 'paths', 'chosen logs'), appliesTo: () => false },
  { ...switched('Only the chosen pods', 'output', 'pods', 'chosen pods'), appliesTo: () => false },
  { ...switched('Only the chosen row', 'table', 'fields', 'chosen row'), appliesTo: () => false },
];

function switched(name: string, icon: string, key: keyof Query, words: string): Condition {
  return {
    name,
    icon,
    key,
    describe: () => words,
    ask: (_, query) => Promise.resolve(query[key] ? undefined : true),
  };
}

function chosen(
  name: string,
  icon: string,
  key: keyof Query,
  choicesIn: (overview: Overview) => (Row & { value: Value })[],
): Condition {
  return {
    name,
    icon,
    key,
    describe: (wanted, overview) =>
      choicesIn(overview).find(({ value }) => value === wanted)?.label ?? asWords(wanted),
    async ask({ prompts, overview }, query) {
      const rows = choicesIn(overview).map((choice) => ({ ...choice, label: withoutIcons(choice.label) }));
      const any = { label: 'Any', value: undefined };
      const picked = await prompts.pick([...rows, any], { title: name, matchOnDescription: true });
      return picked ? picked.value : query[key];
    },
  };
}

function typed(
  name: string,
  icon: string,
  key: keyof Query,
  preposition: string,
  hint: (overview: Overview) => string,
): Condition {
  // A stretch of the overview has its times as numbers.
  const asText = (value: Value, overview: Overview): string =>
    typeof value === 'number' ? momentIn(overview, value) : asWords(value);
  return {
    name,
    icon,
    key,
    describe: (value, overview) => `${preposition} ${asText(value, overview)}`,
    async ask({ prompts, overview, check }, query) {
      const shown = asText(query[key], overview);
      const text = await prompts.type({
        title: name,
        prompt: hint(overview),
        value: shown,
        validateInput: (draft) =>
          draft === '' || draft === shown ? null : check({ ...query, [key]: draft }),
      });
      return text === undefined || text === shown ? query[key] : text || undefined;
    },
  };
}

function asWords(value: Value): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}
