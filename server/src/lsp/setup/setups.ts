// How each log is scanned and judged: the user's settings, its team's configuration, and its good runs.
import { isDeepStrictEqual } from 'node:util';
import type { Baseline } from '../../compare/baseline';
import { compared } from '../../model/compared';
import type { Config } from '../../config/config';
import { underConfig, underSettings, type LogModel } from '../../model/log-model';
import { memoise } from '../../model/memoise';
import type { ReadOptions } from '../../model/read-bundle';
import type { Templates } from '../../model/templates';
import { rootsOfBundle, type Settings } from '../../protocol';
import { UserError } from '../../user-error';
import { Baselines, type BaselineHost, type GoodRuns } from './baselines';
import { BundleLog } from '../bundles/bundle-log';
import { Configs, type ConfigHost } from './configs';
import { LogTemplates } from '../logs/log-templates';
import { DEFAULT_SETTINGS } from './settings';
import type { SingleLog } from '../logs/tracked-log';
import { diskPathOf, findPath, nameOf } from '../uris';

export type AnyLog = SingleLog | BundleLog;

interface SetupHost extends Pick<ConfigHost, 'onMistake'>, BaselineHost {
  logs(): readonly AnyLog[];
  wholeLogOf(uri: string): string;
  onChange(log: AnyLog, mustScanAgain: boolean): void;
}

const configured = memoise((model: LogModel) => memoise((config: Config) => underConfig(model, config)));
const comparedWith = memoise((model: LogModel) =>
  memoise((templates: Templates) => memoise((baseline: Baseline) => compared(model, templates, baseline))),
);

export class Setups {
  settings = DEFAULT_SETTINGS;
  /** The URIs of the good runs that the user chose for a log, in place of its configuration's. */
  readonly chosenRuns = new Map<string, readonly string[]>();
  private readonly configs: Configs;
  private readonly baselines: Baselines;
  private readonly openConfigs = new Set<string>();
  private readonly templatesOf = memoise(
    (log: SingleLog) => new LogTemplates(log, () => this.host.onChange(log, false)),
  );

  constructor(private readonly host: SetupHost) {
    this.baselines = new Baselines(host);
    this.configs = new Configs({
      placesInUse: () =>
        new Set([...this.openConfigs, ...host.logs().map(({ uri }) => uri)].map((uri) => this.placeOf(uri))),
      onConfigChange: (place, before, now) => {
        const hasOtherRules = !isDeepStrictEqual(before.teamRules, now.teamRules);
        for (const log of host.logs())
          if (this.placeOf(log.uri) === place) this.renew(log, now, hasOtherRules);
      },
      onMistake: (path, mistake) => host.onMistake(path, mistake),
    });
  }

  applySettings(settings: Settings): void {
    this.settings = settings;
    for (const log of this.host.logs()) this.host.onChange(log, false);
  }

  /** Fails, and changes nothing, if the good runs cannot be read. Resolves to the choice, if it overrides the configuration. */
  async compare(
    uri: string,
    goodRuns: readonly string[] | 'default',
  ): Promise<readonly string[] | undefined> {
    const config = await this.configOf(uri);
    if (goodRuns === 'default' && config.baselines.length === 0)
      throw new UserError(`No .kube-klog.json names a baseline for ${nameOf(uri)}.`);
    if (goodRuns !== 'default' && goodRuns.length > 0)
      await this.baselines.reload(goodRuns.map(diskPathOf), { teamRules: config.teamRules });
    if (goodRuns !== 'default' && goodRuns.length + config.baselines.length > 0)
      this.chosenRuns.set(uri, goodRuns);
    else this.chosenRuns.delete(uri);
    for (const log of this.host.logs())
      if (this.host.wholeLogOf(log.uri) === uri) this.renew(log, config, false);
    return this.chosenRuns.get(uri);
  }

  async checkConfig(uri: string, isOpen: boolean): Promise<void> {
    if (!isOpen) return void this.openConfigs.delete(uri);
    this.openConfigs.add(uri);
    await this.configOf(uri);
  }

  release(uri: string): void {
    this.baselines.release(uri);
  }

  async scanOptionsOf(uri: string): Promise<ReadOptions> {
    const config = await this.configOf(uri);
    return { teamRules: config.teamRules, withTemplates: this.goodPathsOf(uri, config).length > 0 };
  }

  async goodRunsOf(uri: string): Promise<GoodRuns | undefined> {
    const config = await this.configOf(uri);
    const paths = this.goodPathsOf(uri, config);
    if (paths.length === 0) return void this.release(uri);
    return this.baselines.of(uri, paths, { teamRules: config.teamRules });
  }

  /** Resolves to what turns the log's own model into the one that every feature sees. */
  async judgeOf(log: AnyLog): Promise<(model: LogModel) => LogModel> {
    const [config, goodRuns] = await Promise.all([this.configOf(log.uri), this.goodRunsOf(log.uri)]);
    const judge = (model: LogModel): LogModel => underSettings(configured(model)(config))(this.settings);
    const baseline = goodRuns?.baseline;
    if (typeof baseline !== 'object') return judge;
    if (!(log instanceof BundleLog)) await this.templatesOf(log).ready;
    return (model) => {
      const templates =
        log instanceof BundleLog ? log.files?.bundle.templates : this.templatesOf(log).of(model);
      return judge(templates ? comparedWith(model)(templates)(baseline) : model);
    };
  }

  private configOf(uri: string): Promise<Config> {
    return this.configs.at(this.placeOf(uri));
  }

  private renew(log: AnyLog, config: Config, hasOtherRules: boolean): void {
    const lacksTemplates = log instanceof BundleLog && !log.files?.bundle.templates;
    this.host.onChange(
      log,
      hasOtherRules || (lacksTemplates && this.goodPathsOf(log.uri, config).length > 0),
    );
  }

  private goodPathsOf(uri: string, { baselines }: Config): readonly string[] {
    return (
      this.chosenRuns.get(this.host.wholeLogOf(uri))?.flatMap((good) => findPath(good) ?? []) ?? baselines
    );
  }

  private placeOf(uri: string): string | undefined {
    const whole = this.host.wholeLogOf(uri);
    return findPath(rootsOfBundle(whole)?.[0] ?? whole);
  }
}
