// Reads what a log is judged by, through the same way in as the command line.
import { basename } from 'node:path';
import { ConfigError, NO_CONFIG, type Config } from '../../config/config';
import { loadConfig, type ConfigSearch } from '../../config/load-config';
import { rootsOfBundle } from '../../protocol';
import { stampsOf, type Stamps } from '../../sources/file-stamps';
import { isWithin } from '../../sources/identity';
import { messageOf } from '../../user-error';
import type { LogHost } from '../logs/tracked-log';
import { ToThread } from '../threads/messages';
import { Thread } from '../threads/thread';
import { findPath } from '../uris';
import { withoutGoodRuns, type LogSetup, type Mistake } from './log-setup';

/** All that a setup is made from. It is cheap enough to look at every second. */
export interface SetupInputs {
  readonly config: Config;
  readonly mistake: Mistake | undefined;
  readonly goodPaths: readonly string[];
  readonly goodStamps: Stamps;
}

export async function inputsOf(
  uri: string,
  folders: readonly string[],
  chosenRuns: readonly string[] | undefined,
): Promise<SetupInputs> {
  const { config, mistake } = await configFor(pathsOf(uri), folders);
  const goodPaths = chosenRuns?.flatMap((good) => findPath(good) ?? []) ?? config.baselines;
  return { config, mistake, goodPaths, goodStamps: await stampsOf(goodPaths) };
}

/** That of the paths' folder in the editor, or else of the first, as if the command line ran there. */
export function configFor(
  paths: readonly string[],
  folders: readonly string[],
): ReturnType<typeof readConfig> {
  const around = folders.filter((folder) => paths.some((path) => isWithin(path, folder)));
  const folder = around.sort((a, b) => b.length - a.length)[0] ?? folders[0];
  return readConfig({ from: folder, within: folder }, paths);
}

/** A file with a mistake does not apply at all. */
export async function readConfig(
  search: ConfigSearch,
  inputs: readonly string[] = [],
): Promise<Pick<SetupInputs, 'config' | 'mistake'>> {
  try {
    return { config: await loadConfig(search, inputs), mistake: undefined };
  } catch (error) {
    const { path, line } = error instanceof ConfigError ? error : { path: search.from ?? '', line: 1 };
    return { config: NO_CONFIG, mistake: { path, line, message: messageOf(error) } };
  }
}

export async function setupFrom(
  uri: string,
  { config, mistake, goodPaths }: SetupInputs,
  host: Pick<LogHost, 'beginProgress'>,
): Promise<LogSetup> {
  const alone = { setup: { config, goodRuns: [], leftOut: [] }, rules: {}, mistake, goodRuns: undefined };
  if (goodPaths.length === 0) return alone;
  const named = {
    ...alone,
    goodRuns: { names: goodPaths.map((path) => basename(path)), failure: undefined },
  };
  const paths = pathsOf(uri);
  const [loneFile] = rootsOfBundle(uri) ? [] : (await stampsOf(paths)).keys();
  const thread: Thread = new Thread(host, () => void thread.stop());
  try {
    const order = { paths, config, goodRuns: goodPaths, loneFile };
    return { ...named, setup: await thread.connection.sendRequest(ToThread.loadSetup, order) };
  } catch (error) {
    return withoutGoodRuns(named, error);
  } finally {
    await thread.stop();
  }
}

function pathsOf(uri: string): string[] {
  return (rootsOfBundle(uri) ?? [uri]).flatMap((root) => findPath(root) ?? []);
}
