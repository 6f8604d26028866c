// The way in, for every shell: `loadSetup`, then `openRun`, and `maskFor` for whatever leaves the program.
// A shell that keeps its own model of a growing text calls `judged` itself.
import type { Settings } from '../protocol';
import { judged, type JudgedModel } from './judged';
import { readBundle, type OpenBundle, type ReadWatch } from './read-bundle';
import { readOptionsOf, withoutCopiesOf, type Setup } from './setup';

/** Its files can be read again until it is disposed of. */
export interface OpenRun extends OpenBundle {
  readonly model: JudgedModel;
}

export interface RunOptions extends ReadWatch {
  /** The user's own settings. */
  readonly rules?: Settings['rules'];
}

/** Fails with a `UserError`, or with the signal's reason. */
export async function openRun(
  paths: readonly string[],
  setup: Setup,
  { rules, ...watch }: RunOptions = {},
): Promise<OpenRun> {
  const bundle = await readBundle(paths, { ...watch, ...readOptionsOf(setup) });
  try {
    const { model, templates, files } = bundle;
    return { ...bundle, model: judged(model, templates, await withoutCopiesOf(files, setup), rules) };
  } catch (error) {
    bundle.dispose();
    throw error;
  }
}
