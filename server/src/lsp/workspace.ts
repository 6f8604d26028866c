// The logs that the server knows.
import {
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type Position,
} from 'vscode-languageserver';
import type { LogDocument } from '../features/editor/log-document';
import type { RecordNotes } from '../features/editor/record-notes';
import type { JudgedModel } from '../model/judged';
import type { LogModel } from '../model/log-model';
import { memoise } from '../store/memoise';
import { entryAt, LOG_NOT_OPEN, LOG_REPLACED_NOTIFICATION, VIEW_SCHEME, type Settings } from '../protocol';
import { Bundles } from './bundles/bundles';
import { membershipOf, type Membership } from './bundles/membership';
import { beginProgress } from './connection/progress';
import { DiskLog } from './logs/disk-log';
import { LogTemplates } from './logs/log-templates';
import { OpenDocument } from './logs/open-document';
import type { LogHost, ReadingProgress, SingleLog } from './logs/tracked-log';
import { Views } from './logs/views';
import { Problems } from './problems/problems';
import type { Library } from './requests/library';
import { answer, type LogRequests } from './requests/log-requests';
import { judge, type LogSetup } from './setup/log-setup';
import { Setups } from './setup/setups';
import { diskPathOf, nameOf } from './uris';

export class Workspace implements LogHost, Library {
  client: ClientCapabilities = {};
  readonly views = new Views((uri) => this.documents.has(uri));
  readonly setups: Setups;
  readonly bundles = new Bundles({
    beginProgress: (...values) => this.beginProgress(...values),
    onRead: (uri) => this.onRead(uri),
    onReplaced: (uri) => this.onReplaced(uri),
    onStart: ({ uri }) => this.renew(uri, false),
  });
  private readonly problems: Problems;
  private readonly documents = new Map<string, OpenDocument>();
  private readonly files = new Map<string, DiskLog>();
  private readonly templatesOf = memoise(
    (log: SingleLog) => new LogTemplates(log, () => this.onRead(log.uri)),
  );

  constructor(private readonly connection: Connection) {
    this.problems = new Problems(connection, this);
    this.setups = new Setups({
      uris: () => [...this.logs, ...this.bundles.all].map(({ uri }) => uri),
      wholeLogOf: (uri) => this.views.wholeLogOf(uri),
      onChange: (uri, mustScanAgain) => this.renew(uri, mustScanAgain),
      beginProgress: (...values) => this.beginProgress(...values),
      onMistakes: (mistakes) => this.problems.showMistakes(mistakes),
    });
  }

  openDocument(uri: string, text: string): void {
    const { firstLine, isEnd = false } = entryAt(uri) ?? {};
    const isExcerpt = (): boolean =>
      this.views.get(uri)?.isExcerpt ??
      (uri.startsWith(`${VIEW_SCHEME}:`) || isEnd || firstLine !== undefined);
    this.bundles.examine(uri);
    this.documents.get(uri)?.dispose();
    this.documents.set(uri, new OpenDocument(uri, text, isExcerpt, this, this.setups.scanOptionsOf(uri)));
  }

  findDocument(uri: string): OpenDocument | undefined {
    return this.documents.get(uri);
  }

  closeDocument(uri: string): void {
    this.close(this.documents, uri);
  }

  /** A known log is followed even while it is empty or missing. */
  async openFile(uri: string, isKnownLog = false): Promise<DiskLog> {
    const log = this.files.get(uri) ?? this.readFile(uri);
    this.bundles.examine(uri);
    const thread = await this.bundles.whenFound(uri);
    await Promise.all([log.model(), thread?.firstReading ?? log.expectRecords()]).catch((error: unknown) => {
      if (isKnownLog) return;
      if (this.files.get(uri) === log) this.closeFile(uri);
      throw error;
    });
    return log;
  }

  closeFile(uri: string): void {
    this.close(this.files, uri);
  }

  async openBundle(uri: string): Promise<void> {
    if (this.bundles.opened) void this.closeBundle(this.bundles.opened.uri);
    const bundle = this.bundles.open(uri);
    await bundle.firstReading.catch(async (error: unknown) => {
      if (this.bundles.opened === bundle) await this.closeBundle(uri);
      throw error;
    });
  }

  async closeBundle(uri: string): Promise<void> {
    if (this.bundles.opened?.uri !== uri) return;
    this.problems.clear(uri);
    for (const log of this.logs) this.problems.update(log.uri);
    await this.bundles.close(uri);
  }

  /** A document that the editor has open outranks its file. */
  findLog(uri: string): SingleLog | undefined {
    return this.documents.get(uri) ?? this.files.get(uri);
  }

  logAt(uri: string): SingleLog {
    const log = this.findLog(uri);
    if (!log) throw new ResponseError(LOG_NOT_OPEN, `${nameOf(uri)} is not open as a log or a bundle.`);
    return log;
  }

  /** It waits out a bundle that is opened again meanwhile. */
  async ask<Method extends keyof LogRequests>(
    method: Method,
    params: LogRequests[Method]['params'],
    token: CancellationToken,
  ): Promise<LogRequests[Method]['result']> {
    const thread = await this.bundles.whenFound(params.uri);
    if (!thread) return answer(this, method, params, token);
    // A setup that has changed is handed on before this resolves.
    await this.setups.of(params.uri);
    return thread.ask(method, params, token).catch((error: unknown) => {
      if (this.bundles.find(params.uri) === thread) throw error;
      return this.ask(method, params, token);
    });
  }

  setupOf(uri: string): Promise<LogSetup> {
    return this.setups.of(uri);
  }

  async modelOf(uri: string): Promise<JudgedModel> {
    const log = this.logAt(uri);
    const setup = await this.setups.of(uri);
    const templates = setup.setup.goodRuns.length > 0 ? this.templatesOf(log) : undefined;
    await templates?.ready;
    const model = await log.model();
    return log === this.findLog(uri) ? judge(model, templates?.of(model), setup) : this.modelOf(uri);
  }

  /** An open document with its model up to date. Use it before awaiting anything else. */
  async analysed(uri: string): Promise<LogDocument | undefined> {
    if (!this.documents.has(uri)) return undefined;
    const model = await this.modelOf(uri).catch((error: unknown) => {
      if (this.documents.has(uri)) throw error;
      return undefined;
    });
    const inBundle = model && this.membershipOf(uri, model)?.inBundle;
    return model && this.documents.get(uri)?.analysed(model, this.setups.settings, inBundle);
  }

  membershipOf(uri: string, own: LogModel): Membership | undefined {
    return this.bundles.all.map((bundle) => membershipOf(uri, own, bundle, this.views)).find(Boolean);
  }

  /** What the open bundle says of a document's record, if the record is one of its own. */
  async bundleNotesAt(uri: string, { line, character }: Position): Promise<RecordNotes | undefined> {
    const document = this.bundles.all.length > 0 ? await this.analysed(uri) : undefined;
    const membership = document && this.membershipOf(uri, document.model);
    if (!membership) return undefined;
    const { records } = document.model;
    const row = records.rowAt(line, character) ?? records.at(records.ordinalBefore(line, character));
    const spot = row && membership.wayBack({ line: row.line, character: row.column });
    return spot && membership.bundle.notesOn(spot, document.recordAt(row.ordinal)?.message ?? '');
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

  onRead(uri: string): void {
    this.views.outdateThoseOf(uri);
    this.problems.update(uri);
    if (this.bundles.find(uri)) for (const log of this.logs) this.problems.update(log.uri);
  }

  onReplaced(uri: string): void {
    this.views.outdateThoseOf(uri);
    // The editor moves a document's diagnostics with its text.
    if (!this.documents.has(uri)) this.problems.clear(uri);
    void this.connection.sendNotification(LOG_REPLACED_NOTIFICATION, { uri });
  }

  private get logs(): SingleLog[] {
    return [...this.documents.values(), ...this.files.values()];
  }

  private readFile(uri: string): DiskLog {
    const log = new DiskLog(uri, diskPathOf(uri), this, this.setups.scanOptionsOf(uri));
    this.files.get(uri)?.dispose();
    this.files.set(uri, log);
    return log;
  }

  /** Under another setup. */
  private renew(uri: string, mustScanAgain: boolean): void {
    const thread = this.bundles.find(uri);
    if (thread) void this.setups.of(uri).then((setup) => thread.apply(setup));
    if (!this.findLog(uri)) return;
    if (!mustScanAgain) return this.onRead(uri);
    const document = this.documents.get(uri);
    if (document) this.openDocument(uri, document.text.pieces.join(''));
    if (this.files.has(uri)) this.readFile(uri);
  }

  private close(logs: Map<string, SingleLog>, uri: string): void {
    logs.get(uri)?.dispose();
    logs.delete(uri);
    if (this.findLog(uri)) return this.onRead(uri);
    this.problems.clear(uri);
    void this.bundles.close(uri);
  }
}
