// The model's way in, for an agent: only in the permitted folders, and only once for the same files.
import type { Config } from '../config/config';
import { loadConfig } from '../config/load-config';
import { readHistory } from '../features/history/read-runs';
import { openRun, type OpenRun } from '../model/open-run';
import type { ReadWatch } from '../model/read-bundle';
import { loadSetup, type Setup } from '../model/setup';
import type { History } from '../protocol';
import { configFilesAbove } from '../sources/own-files/config-file';
import { realPathOf } from '../sources/identity';
import type { PermittedFolders } from '../sources/permitted-folders';
import { messageOf, UserError } from '../user-error';
import { ReadCache } from './read-cache';

export interface Input {
  readonly paths: readonly string[];
  readonly config?: string | undefined;
  /** In place of the configuration's. */
  readonly baseline?: readonly string[] | undefined;
}

/** Enough to go back and forth between a red run and a few others. */
const LIMITS = { maxCount: 4, maxWeight: 2_000_000 };

/** What it gives is good until the next call. */
export class Reader {
  private readonly runs = new ReadCache<OpenRun>({
    ...LIMITS,
    weightOf: ({ model }) => model.records.length,
    dispose: (run) => run.dispose(),
  });
  private readonly histories = new ReadCache<History>({ ...LIMITS, weightOf: ({ runs }) => runs.length });

  constructor(private readonly folders: PermittedFolders) {}

  run(input: Input, watch: ReadWatch): Promise<OpenRun> {
    return this.read(this.runs, input, watch, openRun);
  }

  history(input: Input, watch: ReadWatch): Promise<History> {
    return this.read(this.histories, { ...input, baseline: [] }, watch, readHistory);
  }

  private async read<Value>(
    cache: ReadCache<Value>,
    input: Input,
    watch: ReadWatch,
    open: (paths: readonly string[], setup: Setup, watch: ReadWatch) => Promise<Value>,
  ): Promise<Value> {
    const paths = await this.admit(input.paths);
    const config = await this.configFor(paths, input.config);
    const goodRuns = await (input.baseline ? this.admit(input.baseline) : this.baselinesOf(config));
    // Taken first, so that a change during the reading shows at the next call.
    const stamps = await this.folders.stampsOf([...paths, ...goodRuns], watch.signal);
    return cache.get(JSON.stringify([paths, goodRuns, config.path]), { config, stamps }, async () =>
      open(paths, await loadSetup(paths, { config, goodRuns, ...watch }), watch),
    );
  }

  private admit(paths: readonly string[]): Promise<string[]> {
    return Promise.all(paths.map((path) => this.folders.admit(path)));
  }

  /** That at the top of the first path's folder, as if the command line ran there. */
  private async configFor(paths: readonly string[], named: string | undefined): Promise<Config> {
    if (named !== undefined) return loadConfig({ explicit: await this.folders.admit(named) });
    const folder = this.folders.around(await realPathOf(paths[0] ?? '.'));
    if (folder !== undefined) await this.admit([...configFilesAbove(folder, folder)]);
    return loadConfig({ from: folder, within: folder }, paths);
  }

  private baselinesOf({ path, baselines }: Config): Promise<string[]> {
    return this.admit(baselines).catch((error: unknown) => {
      throw new UserError(
        `${path} names a baseline that cannot be used. ${messageOf(error)} To compare with nothing, add "baseline": [].`,
      );
    });
  }
}
