// The good runs that open logs are compared with. Each set is read once, however many logs use it.
import { basename } from 'node:path';
import { mergeBaselines, type Baseline } from '../../compare/baseline';
import { readGoodRuns } from '../../model/good-runs';
import type { ScanOptions } from '../../model/scan-file';
import { messageOf } from '../../user-error';
import { watchReading } from '../connection/progress';
import type { LogHost } from '../logs/tracked-log';
import { fileUriOf } from '../uris';

export interface BaselineHost extends Pick<LogHost, 'beginProgress'> {
  warn(message: string): void;
}

export interface GoodRuns {
  readonly names: readonly string[];
  /** A string says why they could not be read. */
  readonly baseline: Baseline | string;
}

export class Baselines {
  private readonly loaded = new Map<string, Promise<GoodRuns>>();
  private readonly keysByLog = new Map<string, string>();

  constructor(private readonly host: BaselineHost) {}

  of(logUri: string, paths: readonly string[], options: ScanOptions): Promise<GoodRuns> {
    const key = JSON.stringify([paths, options.teamRules]);
    if (this.keysByLog.get(logUri) !== key) this.release(logUri);
    this.keysByLog.set(logUri, key);
    const goodRuns = this.loaded.get(key) ?? this.read(paths, options);
    this.loaded.set(key, goodRuns);
    return goodRuns;
  }

  release(logUri: string): void {
    const key = this.keysByLog.get(logUri);
    this.keysByLog.delete(logUri);
    if (key !== undefined && ![...this.keysByLog.values()].includes(key)) this.loaded.delete(key);
  }

  /** Reads them afresh, for `of` to find. */
  async reload(paths: readonly string[], options: ScanOptions): Promise<void> {
    const goodRuns = { names: namesOf(paths), baseline: await this.load(paths, options) };
    this.loaded.set(JSON.stringify([paths, options.teamRules]), Promise.resolve(goodRuns));
  }

  private async read(paths: readonly string[], options: ScanOptions): Promise<GoodRuns> {
    const baseline = await this.load(paths, options).catch(messageOf);
    if (typeof baseline === 'string') this.host.warn(`There is no comparison with good runs. ${baseline}`);
    return { names: namesOf(paths), baseline };
  }

  private async load(paths: readonly string[], options: ScanOptions): Promise<Baseline> {
    const goodRuns = await watchReading(
      this.host,
      fileUriOf(paths[0] ?? ''),
      new AbortController(),
      (watch) => readGoodRuns(paths, { ...options, ...watch }),
    );
    for (const { message } of goodRuns.flatMap(({ losses }) => losses)) this.host.warn(message);
    return mergeBaselines(goodRuns.map(({ baseline }) => baseline));
  }
}

function namesOf(paths: readonly string[]): string[] {
  return paths.map((path) => basename(path));
}
