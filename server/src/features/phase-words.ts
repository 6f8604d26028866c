// How long a phase took and what it waited for, in the words that every surface shares.
import { greatest, groups, rollups, sum } from 'd3-array';
import { isInferred } from '../analysis/phases/phase-lengths';
import type { Part, TimedPhase } from '../cluster/installs/timed-phase';
import type { LogModel } from '../model/log-model';
import { stallsIn, timedPhasesOf } from '../model/timed-phases';
import type { Basis, PartKind } from '../protocol';
import { countOf, joinParts } from '../text/phrases';
import { formatDuration, SECOND_MS } from '../text/time';

export interface PartTotal extends Pick<Part, 'kind' | 'about'> {
  readonly durationMs: number;
}

type Timing = Pick<TimedPhase, 'durationMs' | 'isOpen' | 'hasFailed'>;

const PARTS: Record<PartKind, (name: string) => string> = {
  scheduling: (pod) => `waiting for a node for ${pod}`,
  volume: (pod) => `waiting for a volume of ${pod}`,
  image: (pod) => `pulling an image of ${pod}`,
  init: (pod) => `in the init containers of ${pod}`,
  readiness: (pod) => `waiting for ${pod} to be ready`,
  job: (job) => `in Job ${job}`,
  other: () => 'not explained',
};

export const MEASURED_BY: Record<Basis, string> = {
  task: 'its CI task',
  pods: 'its pods, from creation to readiness',
  log: "the API server's log",
};

/** A smaller part is not what the install was slow for. */
const MIN_MAIN_SHARE = 0.25;
const MIN_MAIN_MS = 5 * SECOND_MS;
const MAX_IN_TIME_LINE = 3;

/** `5 min 26 s`, `at least 2 min 8 s` or `45.0 s (failed)`. */
export function formatLength({ durationMs, isOpen, hasFailed }: Timing): string {
  // The records of one request are microseconds apart, which measures nothing.
  const length = formatDuration(durationMs < 1 ? 0 : durationMs);
  if (hasFailed) return `${length} (failed)`;
  if (!hasLength({ durationMs, isOpen, hasFailed })) return 'unfinished';
  return isOpen ? `at least ${length}` : length;
}

/** The log may end as it begins. */
function hasLength({ durationMs, isOpen, hasFailed }: Timing): boolean {
  return hasFailed || !isOpen || durationMs >= SECOND_MS;
}

/** `4 min in Job cinder-db-sync` */
export function describePart({ kind, about = '', durationMs }: PartTotal): string {
  return `${formatDuration(durationMs)} ${PARTS[kind](about.slice(about.indexOf('/') + 1))}`;
}

/** The longest first. It is empty where nothing is explained. */
export function partTotalsOf({ parts }: TimedPhase): PartTotal[] {
  if (parts.every(({ kind }) => kind === 'other')) return [];
  return rollups(
    parts,
    (alike) => ({ ...(alike[0] as Part), durationMs: sum(alike, ({ startMs, endMs }) => endMs - startMs) }),
    ({ kind, about }) => `${kind} ${about}`,
  )
    .map(([, total]) => total)
    .sort((a, b) => b.durationMs - a.durationMs);
}

export function mainPartOf(phase: TimedPhase): string | undefined {
  const main = partTotalsOf(phase).find(({ kind }) => kind !== 'other');
  const matters = main && main.durationMs >= Math.max(MIN_MAIN_MS, phase.durationMs * MIN_MAIN_SHARE);
  return matters ? describePart(main) : undefined;
}

/** What stands beside a length where there is little room: its main part, or the install that it fell into. */
export function noteOn(phase: TimedPhase): string | undefined {
  const during = phase.basis === 'log' ? phase.phases[0]?.during : undefined;
  const main = mainPartOf(phase);
  return main ? `of which ${main}` : during && `during ${during}`;
}

export function describeLength(phase: TimedPhase): string {
  return joinParts([formatLength(phase), noteOn(phase)], ', ');
}

export function describeStalls(model: LogModel, phase: TimedPhase): string | undefined {
  const { count, durationMs } = stallsIn(model, phase);
  return count > 0 ? `${countOf(count, 'storage stall')} (${formatDuration(durationMs)})` : undefined;
}

/** `cinder took 5 min 26 s, of which 4 min in Job cinder-db-sync.` */
function describeInstall(model: LogModel, phase: TimedPhase): string {
  const { name, durationMs, isOpen, hasFailed } = phase;
  const verb = hasFailed ? 'failed after' : isOpen ? 'took at least' : 'took';
  const [main, stalls] = [mainPartOf(phase), describeStalls(model, phase)];
  return joinParts([
    `${name} ${verb} ${formatDuration(durationMs)}${main ? `, of which ${main}` : ''}.`,
    stalls && `${stalls} fell inside it.`,
  ]);
}

/** How it was measured, in sentences, for a hover. */
export function explainLength(model: LogModel, phase: TimedPhase): string | undefined {
  if (!isInferred(phase)) return undefined;
  const [logged] = phase.phases;
  const stalls = describeStalls(model, phase);
  const measure =
    phase.basis === 'log' && logged
      ? [
          'The log does not say when it was ready, so this is the time',
          logged.during === undefined
            ? phase.isOpen
              ? 'for which the log goes on.'
              : 'until the next install.'
            : `until its last record; the rest counts for ${logged.during}.`,
          !phase.isOpen &&
            logged.during === undefined &&
            phase.durationMs < SECOND_MS &&
            'That began at once, so this one may have taken longer.',
          logged.silentMs > 0 && `The log is silent for ${formatDuration(logged.silentMs)} of it.`,
        ]
      : [`Measured by ${MEASURED_BY[phase.basis]}.`];
  return joinParts([...measure, stalls && `${stalls} fell inside it.`]);
}

export function installsOf(model: LogModel): TimedPhase[] {
  return timedPhasesOf(model).filter(({ kind }) => kind === 'install');
}

/** One that failed, and then the longest. */
export function rankedInstalls(model: LogModel): TimedPhase[] {
  return (model.isExcerpt ? [] : installsOf(model).filter(hasLength)).sort(
    (a, b) => Number(b.hasFailed) - Number(a.hasFailed) || b.durationMs - a.durationMs,
  );
}

/** The few that a line has room for. Of those with one name, only the first. */
export function leadingOf(ranked: readonly TimedPhase[]): TimedPhase[] {
  return groups(ranked, ({ name }) => name)
    .slice(0, MAX_IN_TIME_LINE)
    .flatMap(([, namesakes]) => namesakes.slice(0, 1));
}

/** `ledgerdb 45.0 s (failed), meshnet 2.5 s, certsmith 2.4 s` */
export function describeTime(model: LogModel): string | undefined {
  const ranked = rankedInstalls(model);
  if (ranked.length === 0) return undefined;
  const named = leadingOf(ranked).map((phase) => {
    const main = phase === ranked.find(({ hasFailed }) => !hasFailed) && mainPartOf(phase);
    const { count } = stallsIn(model, phase);
    const notes = joinParts([main && `of which ${main}`, count > 0 && countOf(count, 'storage stall')], '; ');
    return joinParts([phase.name, formatLength(phase), notes && `(${notes})`]);
  });
  const rest = ranked.length - named.length;
  return joinParts([...named, rest > 0 && `and ${countOf(rest, 'shorter install')}`], ', ');
}

/** The longest install in a sentence, where there is more to say of it than its length. */
export function describeLongestInstall(model: LogModel): string | undefined {
  if (model.isExcerpt) return undefined;
  const longest = greatest(installsOf(model), ({ durationMs }) => durationMs);
  return (
    longest && (mainPartOf(longest) ?? describeStalls(model, longest)) && describeInstall(model, longest)
  );
}
