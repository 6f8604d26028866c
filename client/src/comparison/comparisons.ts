// The good runs that the user has chosen for each log. They outlast a reload.
import type { Memento, Uri } from 'vscode';
import type { InitializationOptions } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { givenOrPicked } from './run-picker';

export const CLEAR_COMPARISON = 'kubeKlog.clearComparison';

const STATE_KEY = 'goodRuns';
const MAX_REMEMBERED = 50;

export function savedGoodRuns(state: Memento): NonNullable<InitializationOptions['goodRuns']> {
  return state.get(STATE_KEY, {});
}

export class Comparisons {
  constructor(
    private readonly logs: Logs,
    private readonly state: Memento,
  ) {}

  async choose(log: Uri, given: unknown, selected: unknown): Promise<void> {
    const goodRuns = await givenOrPicked('Compare with a good run, or a saved baseline', given, selected);
    if (goodRuns.length > 0) await this.set(log, goodRuns);
  }

  /** With no runs, not even the default baseline applies. */
  async set(log: Uri, runs: readonly Uri[] | 'default'): Promise<void> {
    const [key, goodRuns] = [log.toString(), runs === 'default' ? runs : runs.map(String)];
    const { chosen } = await this.logs.request('kubeKlog/compare', log, { goodRuns });
    const others = Object.entries(savedGoodRuns(this.state)).filter(([other]) => other !== key);
    const saved = chosen ? [...others, [key, chosen] as const] : others;
    await this.state.update(STATE_KEY, Object.fromEntries(saved.slice(-MAX_REMEMBERED)));
  }
}
