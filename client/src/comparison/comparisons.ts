// The good runs that the user has chosen for each log. They outlast a reload.
import { commands, workspace, type Memento, type Uri } from 'vscode';
import type { InitializationOptions } from '../../../server/src/protocol';
import { QUICK_INPUT } from '../filter/filter-picker';
import type { Logs } from '../logs/logs';
import { withoutIcons } from '../workbench/escaping';
import { fileNameOf, isSame, tabOf } from '../workbench/tabs';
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

  /** `recent` are the logs that have been current, the latest first. */
  async choose(
    current: Uri | undefined,
    recent: readonly Uri[],
    given: unknown,
    selected: unknown,
  ): Promise<void> {
    const chosen = await givenOrPicked('Compare with a good run, or a saved baseline', given, selected);
    if (chosen.length === 0) return;
    const isChosen = (uri: Uri): boolean => chosen.some((other) => isSame(other, uri));
    // A click in the Explorer opens a good run, which then takes the place of the run that was meant.
    if (current && !isChosen(current)) return this.set(current, chosen);
    const candidates = [
      ...recent.filter((uri) => !isChosen(uri)),
      ...(chosen.length > 1 ? recent.filter(isChosen) : []),
    ];
    const log = await pickRun(candidates);
    if (!log) return;
    await this.set(
      log,
      chosen.filter((uri) => !isSame(uri, log)),
    );
    if (log.scheme !== 'file') await commands.executeCommand('kubeKlog.showOverview', log);
    else await commands.executeCommand('vscode.open', log, { viewColumn: tabOf(log)?.group.viewColumn });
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

async function pickRun(candidates: readonly Uri[]): Promise<Uri | undefined> {
  if (candidates.length === 0)
    throw new Error('Open the run that went wrong first, and then choose a good one.');
  const rows = candidates.map((uri) => ({
    uri,
    label: withoutIcons(fileNameOf(uri)),
    description: uri.scheme === 'file' ? withoutIcons(workspace.asRelativePath(uri)) : undefined,
  }));
  return (await QUICK_INPUT.pick(rows, { title: 'Which run is to be compared with the good ones?' }))?.uri;
}
