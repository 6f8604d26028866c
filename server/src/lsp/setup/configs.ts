// Each log's `.kube-klog.json`, kept current.
import { isDeepStrictEqual } from 'node:util';
import { ConfigError, NO_CONFIG, type Config } from '../../config/config';
import { loadConfig } from '../../config/load-config';
import { messageOf } from '../../user-error';

interface Outcome {
  readonly config: Config;
  readonly mistake?: Mistake;
}

export type Mistake = Pick<ConfigError, 'path' | 'line' | 'message'>;

/** Places are paths, from which the nearest file is looked for. */
export interface ConfigHost {
  placesInUse(): ReadonlySet<string | undefined>;
  onConfigChange(place: string, before: Config, now: Config): void;
  /** With no mistake, the file has been mended or is no longer used. */
  onMistake(path: string, mistake: Mistake | undefined): void;
}

/** Polling finds a file outside the editor's folders too, and one that does not exist yet. */
const POLL_INTERVAL_MS = 1000;

export class Configs {
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private mistakes = new Map<string, Mistake>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly host: ConfigHost) {}

  /** A file with a mistake does not apply at all. */
  async at(place: string | undefined): Promise<Config> {
    if (place === undefined) return NO_CONFIG;
    const known = this.outcomes.get(place);
    const outcome = known ?? load(place);
    this.outcomes.set(place, outcome);
    if (!known) await this.reportMistakes();
    this.timer ??= setTimeout(() => void this.poll(), POLL_INTERVAL_MS).unref();
    return (await outcome).config;
  }

  private async poll(): Promise<void> {
    const inUse = this.host.placesInUse();
    for (const place of this.outcomes.keys()) if (!inUse.has(place)) this.outcomes.delete(place);
    for (const [place, outcome] of this.outcomes) {
      const [before, now] = [await outcome, await load(place)];
      if (isDeepStrictEqual(before, now)) continue;
      this.outcomes.set(place, Promise.resolve(now));
      this.host.onConfigChange(place, before.config, now.config);
    }
    await this.reportMistakes();
    this.timer =
      this.outcomes.size > 0 ? setTimeout(() => void this.poll(), POLL_INTERVAL_MS).unref() : undefined;
  }

  private async reportMistakes(): Promise<void> {
    const outcomes = await Promise.all(this.outcomes.values());
    const before = this.mistakes;
    this.mistakes = new Map(outcomes.flatMap(({ mistake }) => (mistake ? [[mistake.path, mistake]] : [])));
    for (const path of new Set([...before.keys(), ...this.mistakes.keys()]))
      if (!isDeepStrictEqual(before.get(path), this.mistakes.get(path)))
        this.host.onMistake(path, this.mistakes.get(path));
  }
}

async function load(place: string): Promise<Outcome> {
  try {
    return { config: await loadConfig({ from: place }) };
  } catch (error) {
    const { path, line } = error instanceof ConfigError ? error : { path: place, line: 1 };
    return { config: NO_CONFIG, mistake: { path, line, message: messageOf(error) } };
  }
}
