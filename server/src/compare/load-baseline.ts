import { resolve } from 'node:path';
import { readBundle, type ReadOptions } from '../model/read-bundle';
import { readBaselineFile } from '../sources/baseline-file';
import { baselineOf, mergeBaselines, type Baseline } from './baseline';

export interface BaselineOptions extends ReadOptions {
  /** Takes a sentence on a good run that could not be read to its end. */
  readonly onNotice?: ((notice: string) => void) | undefined;
}

/** Each path is one good run, as a log, folder or archive, or is a saved baseline. Fails with a `UserError`. */
export async function loadBaseline(
  paths: readonly string[],
  options: BaselineOptions = {},
): Promise<Baseline> {
  const baselines: Baseline[] = [];
  // One at a time, so that only one run's tables are in memory.
  for (const path of new Map(paths.map((given) => [resolve(given), given])).values())
    baselines.push(await loadOne(path, options));
  return mergeBaselines(baselines);
}

async function loadOne(path: string, { onNotice, ...options }: BaselineOptions): Promise<Baseline> {
  const saved = await readBaselineFile(path);
  if (saved !== undefined) return (await import('./saved-baseline')).parseBaseline(saved, path);
  const bundle = await readBundle([path], { ...options, withTemplates: true });
  bundle.dispose();
  for (const { message } of bundle.model.losses) onNotice?.(message);
  return baselineOf(bundle);
}
