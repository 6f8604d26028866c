// What the terminal report and the Markdown report both say.
import { group } from 'd3-array';
import { countBySeverity, isProblem, type Finding } from '../../diagnosis/finding';
import type { LogModel } from '../../model/log-model';
import { asSentence, countOf, listOf } from '../../text/phrases';
import { described, type DescribedFinding } from '../budgets';
import { summaryWithNotices } from '../notices';
import { comparisonContent } from './comparison-content';
import { foldRepeats } from './repeated-findings';
import { citationOf, reportTables, type ReportTable } from './tables';

export interface ReportContent {
  readonly summary: readonly string[];
  /** Then `where` is a path and a line, and not only a line. */
  readonly isBundle: boolean;
  /** `depth` counts the causes that a finding stands under. */
  readonly findings: readonly (DescribedFinding & { readonly where: string; readonly depth: number })[];
  readonly findingsFootnote: string | undefined;
  readonly tables: readonly ReportTable[];
}

interface Listed {
  /** A finding, and its repeats. */
  readonly alike: readonly Finding[];
  readonly depth: number;
}

const MAX_PROBLEMS = 40;
const MAX_EFFECTS = 8;
const MAX_NOTES = 10;
/** Every component has its own start-up noise. */
const MAX_BUNDLE_NOTES = 4;
const MAX_REPEAT_LINES = 3;

export function reportContent(model: LogModel): ReportContent {
  const { findings, isBundle } = model;
  const effects = group(findings, ({ causedBy }) => causedBy);
  const causes = effects.get(undefined) ?? [];
  const withEffects = (alike: readonly Finding[], depth: number): Listed[] => {
    const own = effects.get(alike[0]?.id ?? NaN) ?? [];
    return [
      { alike, depth },
      ...foldRepeats(own, MAX_EFFECTS).flatMap((next) => withEffects(next, depth + 1)),
    ];
  };
  const notes = causes.filter((finding) => !isProblem(finding));
  const shown = [
    ...foldRepeats(causes.filter(isProblem), MAX_PROBLEMS).flatMap((alike) => withEffects(alike, 0)),
    ...foldRepeats(notes, isBundle ? MAX_BUNDLE_NOTES : MAX_NOTES).map((alike) => ({ alike, depth: 0 })),
  ];
  const describeRepeats = (repeats: readonly Finding[]): string => {
    const lines = repeats.slice(0, MAX_REPEAT_LINES + 1).map(({ place }) => citationOf(model, place));
    const at = `${isBundle ? '' : repeats.length === 1 ? 'line ' : 'lines '}${listOf(lines, MAX_REPEAT_LINES)}`;
    return `Also ${countOf(repeats.length, 'more time')}, at ${at}.`;
  };

  const [headline = '', ...context] = summaryWithNotices(model);
  const { sentences, tables } = comparisonContent(model);
  return {
    summary: [
      headline,
      ...(model.losses.length > 0 ? [...context, ...sentences] : [...sentences, ...context]),
    ],
    isBundle,
    findings: shown.flatMap(({ alike: [worst, ...repeats], depth }) => {
      if (!worst) return [];
      const { message: whole, ...rest } = described(model, worst);
      const message = isProblem(worst) ? whole : (rest.brief ?? whole);
      const inFull = repeats.length > 0 ? `${asSentence(message)} ${describeRepeats(repeats)}` : message;
      return { ...rest, message: inFull, where: citationOf(model, worst.place), depth };
    }),
    findingsFootnote: describeUnshown(
      findings,
      shown.flatMap(({ alike }) => alike),
    ),
    tables: [...tables, ...reportTables(model)],
  };
}

function describeUnshown(all: readonly Finding[], shown: readonly Finding[]): string | undefined {
  const [total, listed] = [countBySeverity(all), countBySeverity(shown)];
  const names = [
    ['error', 'more error'],
    ['warning', 'more warning'],
    ['info', 'lesser finding'],
  ] as const;
  const counts = names.flatMap(([severity, name]) =>
    total[severity] > listed[severity] ? countOf(total[severity] - listed[severity], name) : [],
  );
  return counts.length > 0 ? `${listOf(counts)} not shown.` : undefined;
}
