// How far each run got, measured in the installs that runs share.
import { alignPhases, bestNamed } from '../../compare/phase-names';
import type { RunSummary, SummaryInstall } from './run-summary';

/** One install, in each run that has it. */
export interface InstallRow {
  readonly name: string;
  readonly byRun: ReadonlyMap<number, SummaryInstall>;
}

/** A report gives times and lengths to the millisecond. */
const ROUNDING_MS = 2;

export class Progress {
  readonly rows: readonly InstallRow[];
  private readonly rowsByRun: readonly InstallRow[][];

  constructor(private readonly runs: readonly RunSummary[]) {
    const owners = new Map(runs.flatMap(({ installs }, run) => installs.map((install) => [install, run])));
    const rowsByInstall = new Map<SummaryInstall, InstallRow>();
    this.rows = alignPhases(runs.map(({ installs }) => installs)).map((alike) => {
      const byRun = new Map(alike.map((install) => [owners.get(install) ?? -1, install]));
      const row = { name: bestNamed(alike).name, byRun };
      for (const install of alike) rowsByInstall.set(install, row);
      return row;
    });
    this.rowsByRun = runs.map(({ installs }) =>
      installs.flatMap((install) => rowsByInstall.get(install) ?? []),
    );
  }

  rowsOf(run: number): readonly InstallRow[] {
    return this.rowsByRun[run] ?? [];
  }

  /** The install that began when this one ended. */
  after(row: InstallRow, run: number): InstallRow | undefined {
    const own = row.byRun.get(run);
    const endMs = own ? own.atMs + own.durationMs - ROUNDING_MS : NaN;
    return this.rowsOf(run).find((other) => other !== row && (other.byRun.get(run)?.atMs ?? NaN) >= endMs);
  }

  /** Makes a test of whether a run got as far as another had at some time. A NaN stands for its end. */
  reaching(run: number, timeMs: number): (other: number) => boolean {
    const atMs = Number.isNaN(timeMs) ? (this.runs[run]?.durationMs ?? 0) : timeMs;
    const rows = this.rowsOf(run);
    const index = rows.findLastIndex(({ byRun }) => (byRun.get(run)?.atMs ?? NaN) <= atMs);
    const [current, later] = [rows[index], rows.slice(index + 1)];
    const then = current?.byRun.get(run);
    const intoMs = atMs - (then?.atMs ?? 0);
    const wasInside = !!then && (then.isOpen || intoMs <= then.durationMs);
    return (other) => {
      const { installs = [], durationMs = NaN } = this.runs[other] ?? {};
      if (!current) return installs.length > 0 || !(durationMs < atMs);
      const own = current.byRun.get(other);
      if (!own) return later.some(({ byRun }) => byRun.has(other));
      return own !== installs.at(-1) || (wasInside && !own.isOpen) || durationMs - own.atMs >= intoMs;
    };
  }

  /** A log that ends during an inner install seems to end the outer one there. Longer runs show that it goes on. */
  endsInside(row: InstallRow, run: number): boolean {
    const [own, lastRow] = [row.byRun.get(run), this.rowsOf(run).at(-1)];
    if (!own || own.isOpen) return true;
    if (own.basis !== 'log' || !lastRow?.byRun.get(run)?.isOpen) return false;
    return [...row.byRun].some(([other, outer]) => {
      const innerMs = lastRow.byRun.get(other)?.atMs ?? NaN;
      return other !== run && innerMs > outer.atMs && innerMs < outer.atMs + outer.durationMs - ROUNDING_MS;
    });
  }
}
