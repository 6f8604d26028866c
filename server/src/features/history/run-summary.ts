// What a history keeps of one run. It is taken from the run's JSON report, so a saved one gives the same.
import { max, sum } from 'd3-array';
import * as v from 'valibot';
import { lastingPhaseName, type NamedPhase } from '../../compare/phase-names';
import { todaysKeyOf } from '../../compare/version-1-keys';
import { nodeNamesIn } from '../../facts/run-specifics';
import { subjectClue } from '../../model/masking';
import type { Basis, RunState, Severity, Spot } from '../../protocol';
import { ALL_RULES } from '../../rules/catalogue';
import { detach } from '../../text/safe-text';
import { UserError } from '../../user-error';
import { elapsedMs } from './report-times';

/** Times count from the start of the run, and are NaN where it has none. */
export interface RunSummary {
  readonly start: string | null;
  readonly durationMs: number;
  readonly state: RunState;
  /** Errors and warnings, each key once. The first is the cause, if the run is failing. */
  readonly findings: readonly SummaryFinding[];
  /** Each name once, in the order of time. */
  readonly installs: readonly SummaryInstall[];
  readonly components: readonly string[];
  readonly stalls: number;
  readonly stalledMs: number;
  /** The same for a run, a copy of it and its saved report. */
  readonly identity: string;
}

/** What redaction needs, since a title may name a host that only other words show to be one. */
export interface HostClues {
  readonly nodes: readonly string[];
  readonly texts: readonly string[];
}

export interface SummaryFinding {
  readonly key: string;
  readonly title: string;
  readonly severity: Severity;
  readonly isEffect: boolean;
  /** The key of its cause, if both say why one pod fails. */
  readonly restates: string | undefined;
  readonly atMs: number;
  readonly spot: Spot;
}

export interface SummaryInstall extends NamedPhase {
  readonly atMs: number;
  readonly durationMs: number;
  readonly isOpen: boolean;
  readonly hasFailed: boolean;
  readonly basis: Basis;
  /** Null where that measure does not show its end. */
  readonly lengthsMs: Partial<Record<Basis, number | null>>;
  readonly spot: Spot;
}

const SCHEMA_VERSION = 1;
const SAYS_WHY = new Set(ALL_RULES.filter(({ role = 'cause' }) => role === 'cause').map(({ id }) => id));
const BASIS = v.picklist(['task', 'pods', 'log']);
const TIME = v.nullable(v.string());
const PLACE = { path: v.string(), line: v.number(), column: v.number() };

/** The optional fields are those that the first release did not write. */
const REPORT = v.object({
  verdict: v.optional(
    v.object({
      state: v.picklist(['failing', 'problems', 'clean', 'incomplete']),
      cause: v.nullish(v.string()),
    }),
  ),
  start: TIME,
  end: TIME,
  durationMs: v.nullable(v.number()),
  records: v.record(v.string(), v.number()),
  logs: v.array(
    v.object({ path: v.string(), component: v.nullable(v.string()), node: v.nullable(v.string()) }),
  ),
  stalls: v.array(v.object({ durationMs: v.number() })),
  phases: v.array(
    v.object({
      ...PLACE,
      kind: v.string(),
      name: v.string(),
      start: TIME,
      durationMs: v.number(),
      waitMs: v.number(),
      open: v.boolean(),
      basis: v.optional(BASIS, 'log'),
      failed: v.optional(v.boolean(), false),
      nameInLog: v.nullish(v.string()),
      lengthsMs: v.optional(v.record(BASIS, v.nullable(v.number()))),
    }),
  ),
  findings: v.array(
    v.object({
      ...PLACE,
      key: v.string(),
      rule: v.string(),
      title: v.string(),
      message: v.string(),
      severity: v.picklist(['error', 'warning', 'info']),
      start: TIME,
      ongoing: v.nullable(v.boolean()),
      causedBy: v.nullable(v.string()),
      subjects: v.array(v.object({ kind: v.string(), name: v.string() })),
    }),
  ),
});
type Report = v.InferOutput<typeof REPORT>;

/** Fails with a `UserError`. */
export function summariseReport(json: unknown, name: string): RunSummary & { hostClues: HostClues } {
  const version = v.safeParse(v.object({ schemaVersion: v.number() }), json);
  if (version.success && version.output.schemaVersion > SCHEMA_VERSION)
    throw new UserError(
      `${name} is a report of version ${version.output.schemaVersion}, from a later kube-klog. This one reads up to version ${SCHEMA_VERSION}.`,
    );
  const { issues, output } = v.safeParse(REPORT, json, { abortEarly: true });
  if (issues)
    throw new UserError(`${name} is a damaged report: "${v.getDotPath(issues[0])}" is missing or wrong.`);
  return { ...summaryOf(output), hostClues: hostCluesOf(output) };
}

function summaryOf(report: Report): RunSummary {
  const { logs, stalls, phases, findings } = report;
  // A console, or objects alone, have times though they are no log.
  const starts = [...phases, ...findings].flatMap(({ start }) => start ?? []).sort();
  const start = report.start ?? starts[0] ?? null;
  const since = (time: string | null): number => (time && start ? elapsedMs(start, time) : NaN);
  const installs = installsOf(report, since);
  const paths = logs.length > 1 ? logs.map(({ path }) => path.split('/').slice(-3).join('/')).sort() : [];
  const extent = report.start ? [report.start, report.end] : [starts, findings.map(({ key }) => key)];
  return {
    start,
    durationMs:
      max([report.durationMs ?? NaN, ...installs.map(({ atMs, durationMs }) => atMs + durationMs)]) ?? NaN,
    state: report.verdict?.state ?? stateOf(report),
    findings: findingsOf(report, since),
    installs,
    components: [...new Set(logs.flatMap(({ component }) => component ?? []))],
    stalls: stalls.length,
    stalledMs: sum(stalls, ({ durationMs }) => durationMs),
    identity: JSON.stringify([extent, report.records, paths]),
  };
}

/** For a report without a verdict. */
function stateOf({ findings }: Report): RunState {
  if (findings.some(({ severity, ongoing }) => severity === 'error' && ongoing)) return 'failing';
  return findings.some(({ severity }) => severity !== 'info') ? 'problems' : 'clean';
}

function hostCluesOf(report: Report): HostClues {
  const texts = report.findings
    .filter(({ severity }) => severity !== 'info')
    .flatMap(({ message, subjects }) => [message, ...subjects.map(subjectClue)]);
  return { nodes: nodesOf(report), texts };
}

function nodesOf({ findings, logs }: Report): string[] {
  return [
    ...logs.flatMap(({ node }) => node ?? []),
    ...findings.flatMap(({ subjects }) =>
      subjects.flatMap(({ kind, name }) => (kind === 'Node' ? name : [])),
    ),
  ];
}

function findingsOf(report: Report, since: (time: string | null) => number): SummaryFinding[] {
  const { findings, verdict } = report;
  const nodeNames = nodeNamesIn(nodesOf(report));
  // Later episodes are numbered.
  const keyOf = (numbered: string): string => todaysKeyOf(numbered.replace(/#\d+$/, ''), nodeNames);
  const roots = new Map(findings.filter(({ causedBy }) => causedBy === null).map((root) => [root.key, root]));
  const byKey = new Map<string, SummaryFinding>();
  for (const finding of findings) {
    const { title, severity, causedBy } = finding;
    if (severity === 'info') continue;
    const key = keyOf(finding.key);
    const atMs = since(finding.start);
    const known = byKey.get(key);
    if (!known)
      byKey.set(key, {
        key,
        title: detach(title),
        severity,
        isEffect: causedBy !== null,
        restates: causedBy !== null && restates(finding, roots.get(causedBy)) ? keyOf(causedBy) : undefined,
        atMs,
        spot: spotOf(finding),
      });
    else if (atMs < known.atMs) byKey.set(key, { ...known, atMs });
  }
  const cause = verdict?.cause && keyOf(verdict.cause);
  return [...byKey.values()].sort((a, b) => Number(b.key === cause) - Number(a.key === cause));
}

function restates(effect: Report['findings'][number], cause: typeof effect | undefined): boolean {
  const pods = new Set(cause?.subjects.flatMap(({ kind, name }) => (kind === 'Pod' ? name : [])));
  return (
    SAYS_WHY.has(effect.rule) && effect.subjects.some(({ kind, name }) => kind === 'Pod' && pods.has(name))
  );
}

/** Of an install that is repeated, the longest. */
function installsOf({ phases }: Report, since: (time: string | null) => number): SummaryInstall[] {
  const byName = new Map<string, SummaryInstall>();
  for (const phase of phases) {
    const { kind, durationMs, open, basis, nameInLog = phase.name } = phase;
    const name = lastingPhaseName(phase.name);
    if (kind !== 'install' || durationMs <= (byName.get(name)?.durationMs ?? -1)) continue;
    byName.set(name, {
      kind,
      name,
      nameInLog: nameInLog && lastingPhaseName(nameInLog),
      atMs: since(phase.start),
      durationMs,
      isOpen: open,
      hasFailed: phase.failed,
      basis,
      // With no wait after it, its time went to another install.
      lengthsMs: phase.lengthsMs ?? { log: open || phase.waitMs === 0 ? null : durationMs },
      spot: spotOf(phase),
    });
  }
  return [...byName.values()].sort((a, b) => a.atMs - b.atMs || 0);
}

function spotOf({ path, line, column }: { path: string; line: number; column: number }): Spot {
  return { line: line - 1, character: column - 1, path: detach(path) };
}
