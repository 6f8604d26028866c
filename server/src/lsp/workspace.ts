// The logs that the server knows.
import {
  MessageType,
  ShowMessageNotification,
  type ClientCapabilities,
  type Connection,
} from 'vscode-languageserver';
import type { BundledDocument, InBundle } from '../features/in-bundle';
import type { LogModel } from '../model/log-model';
import { rootsOfBundle, VIEW_SCHEME, type Settings } from '../protocol';
import { UserError } from '../user-error';
import type { BundleFiles } from './bundles/bundle-files';
import { BundleLog } from './bundles/bundle-log';
import { DiskLog } from './logs/disk-log';
import { membershipOf } from './bundles/membership';
import { OpenDocument } from './logs/open-document';
import { Problems } from './problems/problems';
import { beginProgress } from './connection/progress';
import { Setups, type AnyLog } from './setup/setups';
import type { LogHost, ReadingProgress, TrackedLog } from './logs/tracked-log';
import { diskPathOf, nameOf } from './uris';
import { Views } from './logs/views';

export class Workspace implements LogHost {
  client: ClientCapabilities = {};
  readonly views = new Views((uri) => this.documents.has(uri));
  readonly setups: Setups;
  private readonly problems: Problems;
  private readonly documents = new Map<string, OpenDocument>();
  private readonly files = new Map<string, DiskLog>();
  private bundle: BundleLog | undefined;

  constructor(private readonly connection: Connection) {
    this.problems = new Problems(connection, this);
    this.setups = new Setups({
      logs: () => this.logs,
      wholeLogOf: (uri) => this.views.wholeLogOf(uri),
      onChange: (log, mustScanAgain) => (mustScanAgain ? this.readAgain(log) : this.onRead(log)),
      beginProgress: (...values) => this.beginProgress(...values),
      warn: (message) => this.warn(message),
      onMistake: (path, mistake) => this.problems.showMistake(path, mistake),
    });
  }

  openDocument(uri: string, text: string): void {
    const isExcerpt = (): boolean => this.views.get(uri)?.isExcerpt ?? uri.startsWith(`${VIEW_SCHEME}:`);
    this.documents.get(uri)?.dispose();
    this.documents.set(uri, new OpenDocument(uri, text, isExcerpt, this, this.setups.scanOptionsOf(uri)));
  }

  findDocument(uri: string): OpenDocument | undefined {
    return this.documents.get(uri);
  }

  closeDocument(uri: string): void {
    this.close(this.documents, uri);
  }

  async openFile(uri: string): Promise<DiskLog> {
    const known = this.files.get(uri);
    const log = known ?? this.readFile(uri);
    try {
      if (!known) await log.expectRecords();
      return log;
    } catch (error) {
      if (this.files.get(uri) === log) this.closeFile(uri);
      throw error;
    }
  }

  closeFile(uri: string): void {
    this.close(this.files, uri);
  }

  async openBundle(uri: string): Promise<BundleFiles> {
    if (this.bundle && this.bundle.uri !== uri) this.closeBundle(this.bundle.uri);
    const log = this.readBundle(uri);
    return this.filesOf(uri).catch((error: unknown) => {
      if (this.bundle === log) this.closeBundle(uri);
      throw error;
    });
  }

  closeBundle(uri: string): void {
    if (this.bundle?.uri !== uri) return;
    this.bundle.dispose();
    this.bundle = undefined;
    this.forget(uri);
    for (const log of this.logs) this.onRead(log);
  }

  /** It waits out a reading that another has replaced. */
  async filesOf(uri: string): Promise<BundleFiles> {
    const { bundle } = this;
    if (bundle?.uri !== uri) throw new UserError(`${nameOf(uri)} is not open as a bundle.`);
    return bundle.reading.catch((error: unknown) => {
      if (this.bundle === bundle || this.bundle?.uri !== uri) throw error;
      return this.filesOf(uri);
    });
  }

  /** A document that the editor has open outranks its file. */
  findLog(uri: string): AnyLog | undefined {
    return (
      this.documents.get(uri) ?? this.files.get(uri) ?? (this.bundle?.uri === uri ? this.bundle : undefined)
    );
  }

  logAt(uri: string): AnyLog {
    const log = this.findLog(uri);
    if (!log) throw new UserError(`${nameOf(uri)} is not open as a klog log.`);
    return log;
  }

  /** Under the user's settings, once everything that has arrived is read. */
  async modelOf(uri: string): Promise<LogModel> {
    const log = this.logAt(uri);
    const judge = await this.setups.judgeOf(log);
    const model = log instanceof BundleLog ? (await this.filesOf(uri)).bundle.model : await log.model();
    return log === this.findLog(uri) ? judge(model) : this.modelOf(uri);
  }

  /** An open document with its model up to date. Use it before awaiting anything else. */
  async analysed(uri: string): Promise<BundledDocument | undefined> {
    const inBundle = await this.bundleAround(uri);
    if (!this.documents.has(uri)) return undefined;
    const model = await this.modelOf(uri).catch((error: unknown) => {
      if (this.documents.has(uri)) throw error;
      return undefined;
    });
    return model && this.documents.get(uri)?.analysed(model, this.setups.settings, inBundle(model));
  }

  /** Resolves to what the open bundle knows of a log, given its own model. It never waits for a reading. */
  async bundleAround(uri: string): Promise<(own: LogModel) => InBundle | undefined> {
    const { bundle } = this;
    const files = bundle?.files;
    const membership = files && membershipOf(uri, files, this.views);
    if (!membership) return () => undefined;
    const model = (await this.setups.judgeOf(bundle))(files.bundle.model);
    return (own) => membership(model, own);
  }

  /** A file that is read from disk has no text at hand to quote. */
  diagnosedIn(uri: string): Settings['diagnostics']['mode'] {
    return this.documents.has(uri) ? this.setups.settings.diagnostics.mode : 'findings';
  }

  beginProgress(uri: string, bytes: number, onCancel?: () => void): ReadingProgress {
    return beginProgress(this.connection, nameOf(uri), bytes, onCancel);
  }

  warn(message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message,
    });
  }

  onRead(log: TrackedLog): void {
    for (const affected of log === this.bundle ? this.logs : [log]) this.problems.update(affected);
  }

  private get logs(): AnyLog[] {
    return [...(this.bundle ? [this.bundle] : []), ...this.documents.values(), ...this.files.values()];
  }

  private readFile(uri: string): DiskLog {
    const log = new DiskLog(uri, diskPathOf(uri), this, this.setups.scanOptionsOf(uri));
    this.files.get(uri)?.dispose();
    this.files.set(uri, log);
    return log;
  }

  private readBundle(uri: string): BundleLog {
    const paths = (rootsOfBundle(uri) ?? [uri]).map(diskPathOf);
    this.bundle?.dispose();
    return (this.bundle = new BundleLog(uri, paths, this, this.setups.scanOptionsOf(uri)));
  }

  private readAgain(log: TrackedLog): void {
    if (log instanceof OpenDocument) this.openDocument(log.uri, log.text.pieces.join(''));
    else if (log instanceof DiskLog) this.readFile(log.uri);
    else this.readBundle(log.uri);
  }

  private close(logs: Map<string, TrackedLog>, uri: string): void {
    logs.get(uri)?.dispose();
    logs.delete(uri);
    const remaining = this.findLog(uri);
    if (remaining) this.onRead(remaining);
    else this.forget(uri);
  }

  private forget(uri: string): void {
    this.problems.clear(uri);
    this.setups.release(uri);
  }
}
