// Keeps each log's setup current: the user's settings, its team's configuration, and its good runs.
import { isDeepStrictEqual } from 'node:util';
import { memoise } from '../../store/memoise';
import type { ScanOptions } from '../../model/scan-file';
import { rootsOfBundle, type Settings } from '../../protocol';
import { UserError } from '../../user-error';
import type { LogHost } from '../logs/tracked-log';
import { poll } from '../poll';
import { diskPathOf, nameOf } from '../uris';
import { inputsOf, readConfig, setupFrom, type SetupInputs } from './load';
import type { LogSetup, Mistake } from './log-setup';
import { DEFAULT_SETTINGS } from './settings';

interface SetupHost extends Pick<LogHost, 'beginProgress'> {
  /** Of every log and bundle. */
  uris(): readonly string[];
  wholeLogOf(uri: string): string;
  onChange(uri: string, mustScanAgain: boolean): void;
  onMistakes(mistakes: readonly Mistake[]): void;
}

interface Loaded {
  readonly inputs: Promise<SetupInputs>;
  readonly setup: Promise<LogSetup>;
}

const POLL_INTERVAL_MS = 1000;

const underSettings = memoise((setup: LogSetup) => memoise(({ rules }: Settings) => ({ ...setup, rules })));

export class Setups {
  settings = DEFAULT_SETTINGS;
  /** The paths of the editor's folders. */
  folders: readonly string[] = [];
  /** The URIs of the good runs that the user chose for a log, in place of its configuration's. */
  readonly chosenRuns = new Map<string, readonly string[]>();
  /** By subject. */
  private readonly loaded = new Map<string, Loaded>();
  private readonly openConfigs = new Set<string>();

  constructor(private readonly host: SetupHost) {
    poll(POLL_INTERVAL_MS, () => this.lookForChanges());
  }

  async of(uri: string): Promise<LogSetup> {
    const loaded = this.loadedFor(uri);
    const setup = await loaded.setup;
    return loaded === this.loadedFor(uri) ? underSettings(setup)(this.settings) : this.of(uri);
  }

  /** It does not wait for the good runs. */
  async scanOptionsOf(uri: string): Promise<ScanOptions> {
    return { teamRules: (await this.loadedFor(uri).inputs).config.teamRules };
  }

  applySettings(settings: Settings): void {
    this.settings = settings;
    for (const uri of this.host.uris()) this.host.onChange(uri, false);
  }

  /** Fails, and changes nothing, if the good runs cannot be read. Resolves to the choice, if it overrides the configuration. */
  async compare(
    uri: string,
    goodRuns: readonly string[] | 'default',
  ): Promise<readonly string[] | undefined> {
    const chosen = goodRuns === 'default' ? undefined : goodRuns;
    chosen?.forEach(diskPathOf);
    const inputs = await inputsOf(uri, this.folders, chosen);
    const { baselines } = inputs.config;
    if (!chosen && baselines.length === 0)
      throw new UserError(`No .kube-klog.json names a baseline for ${nameOf(uri)}.`);
    const setup = await setupFrom(uri, inputs, this.host);
    if (chosen && setup.goodRuns?.failure) throw new UserError(setup.goodRuns.failure);
    if (chosen && chosen.length + baselines.length > 0) this.chosenRuns.set(uri, chosen);
    else this.chosenRuns.delete(uri);
    await this.replace(uri, inputs, Promise.resolve(setup));
    return this.chosenRuns.get(uri);
  }

  async checkConfig(uri: string, isOpen: boolean): Promise<void> {
    if (isOpen) this.openConfigs.add(diskPathOf(uri));
    else this.openConfigs.delete(diskPathOf(uri));
    await this.reportMistakes();
  }

  /** A view is judged as its log is. A bundle is compared for its entries and views. */
  private subjectOf(uri: string): string {
    const whole = this.host.wholeLogOf(uri);
    return rootsOfBundle(whole) ? uri : whole;
  }

  private inputsOf(subject: string): Promise<SetupInputs> {
    const whole = this.host.wholeLogOf(subject);
    return inputsOf(whole, this.folders, whole === subject ? this.chosenRuns.get(subject) : []);
  }

  private loadedFor(uri: string): Loaded {
    const subject = this.subjectOf(uri);
    const known = this.loaded.get(subject);
    if (known) return known;
    const inputs = this.inputsOf(subject);
    const loaded = { inputs, setup: inputs.then((read) => setupFrom(subject, read, this.host)) };
    this.loaded.set(subject, loaded);
    return loaded;
  }

  private async replace(subject: string, inputs: SetupInputs, setup: Promise<LogSetup>): Promise<void> {
    const previous = this.loaded.get(subject);
    this.loaded.set(subject, { inputs: Promise.resolve(inputs), setup });
    const before = await previous?.inputs;
    const hasOtherRules = !!before && !isDeepStrictEqual(before.config.teamRules, inputs.config.teamRules);
    for (const uri of this.host.uris())
      if (this.subjectOf(uri) === subject) this.host.onChange(uri, hasOtherRules);
  }

  private async lookForChanges(): Promise<void> {
    const used = new Set(this.host.uris().map((uri) => this.subjectOf(uri)));
    for (const subject of this.loaded.keys()) if (!used.has(subject)) this.loaded.delete(subject);
    for (const [subject, loaded] of [...this.loaded]) {
      // Good runs that are still being read are not read a second time beside that.
      await loaded.setup;
      const [before, now] = [await loaded.inputs, await this.inputsOf(subject)];
      if (this.loaded.get(subject) === loaded && !isDeepStrictEqual(before, now))
        await this.replace(subject, now, setupFrom(subject, now, this.host));
    }
    await this.reportMistakes();
  }

  private async reportMistakes(): Promise<void> {
    const outcomes = await Promise.all([
      ...[...this.loaded.values()].map(({ inputs }) => inputs),
      ...[...this.openConfigs].map((explicit) => readConfig({ explicit })),
    ]);
    this.host.onMistakes(outcomes.flatMap(({ mistake }) => mistake ?? []));
  }
}
