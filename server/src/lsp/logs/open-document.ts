import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { Location, Range, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { LogDocument } from '../../features/editor/log-document';
import { EditableLog } from '../../model/editable-log';
import type { LogModel } from '../../model/log-model';
import type { ScanOptions } from '../../model/scan-file';
import type { Settings } from '../../protocol';
import { stampsOf } from '../../sources/file-stamps';
import type { TextSink } from '../../sources/reading/log-decoder';
import { poll } from '../poll';
import { findPath, nameOf } from '../uris';
import { DocumentText } from './document-text';
import { CANCELED, type LogHost, type SingleLog } from './tracked-log';

/** A few milliseconds of work, after which other documents get their turn. */
const TURN_LENGTH = 512 * 1024;
const GATHERING_WAIT_MS = 2;
const MAX_GATHERING_WAITS = 50;
const POLL_INTERVAL_MS = 1000;

/** A document that the editor has open. */
export class OpenDocument implements SingleLog {
  readonly text: DocumentText;
  notice: string | undefined;
  /** Missing until it is known how to scan. */
  private log: EditableLog | undefined;
  private reading: Promise<LogModel>;
  private latest: LogDocument | undefined;
  private changeCount = 0;
  private isReading = false;
  private isCanceled = false;
  private isDisposed = false;
  private isOnDisk: boolean | undefined;
  private readonly stopPolling = poll(POLL_INTERVAL_MS, () => this.lookForFile());

  constructor(
    readonly uri: string,
    text: string,
    private readonly isExcerpt: () => boolean,
    private readonly host: LogHost,
    private readonly options: Promise<ScanOptions> = Promise.resolve({}),
  ) {
    this.text = new DocumentText(text);
    this.reading = this.catchUp();
    void this.lookForFile();
  }

  change(changes: readonly TextDocumentContentChangeEvent[]): void {
    let isReplaced = false;
    for (const change of changes) {
      const offset = this.text.apply(change);
      isReplaced ||= offset < (this.log?.scannedLength ?? 0);
      this.log?.invalidateFrom(offset);
    }
    if (isReplaced) {
      this.isCanceled = false;
      this.host.onReplaced(this.uri);
    }
    this.changeCount += 1;
    if (!this.isReading) this.reading = this.catchUp();
  }

  async model(): Promise<LogModel> {
    // The model must match the text, so wait out any change that arrives meanwhile.
    for (;;) {
      const { reading } = this;
      const model = await reading;
      if (reading === this.reading) return model;
    }
  }

  /** The same object for as long as the model is, so that features can memoise on it. */
  analysed(model: LogModel, settings: Settings, inBundle?: LogDocument['inBundle']): LogDocument {
    const { uri, text, log } = this;
    if (this.latest?.model !== model || this.latest.inBundle !== inBundle)
      this.latest = {
        uri,
        model,
        text,
        settings,
        inBundle,
        recordAt: (ordinal) => log?.recordAt(ordinal),
      };
    return this.latest;
  }

  lines(_: string | undefined, from: number, to: number): Promise<string> {
    const range = { start: { line: from, character: 0 }, end: { line: to, character: 0 } };
    return Promise.resolve(this.text.read(range, Infinity));
  }

  locate(_: string | undefined, range: Range): Location {
    return { uri: this.uri, range };
  }

  async reread(sink: TextSink): Promise<void> {
    for (const piece of this.text.pieces) if (!sink(await nextTurn(piece))) return;
  }

  dispose(): void {
    this.isDisposed = true;
    this.stopPolling();
  }

  private async lookForFile(): Promise<void> {
    const path = findPath(this.uri);
    const isOnDisk = path !== undefined && (await stampsOf([path])).size > 0;
    const hasChanged = this.isOnDisk === !isOnDisk;
    this.isOnDisk = isOnDisk;
    if (!hasChanged || this.isDisposed) return;
    this.notice = isOnDisk
      ? undefined
      : `${nameOf(this.uri)} has been deleted. This is about the text that its tab still holds.`;
    this.host.onRead(this.uri);
  }

  /** The changes that piled up during the last reading are read together, however many they are. */
  private async gatherChanges(): Promise<void> {
    for (let seen = -1, waits = 0; seen !== this.changeCount && waits < MAX_GATHERING_WAITS; waits += 1) {
      seen = this.changeCount;
      await delay(GATHERING_WAIT_MS);
    }
  }

  private async catchUp(): Promise<LogModel> {
    const { text } = this;
    this.isReading = true;
    const log = (this.log ??= new EditableLog(text, (await this.options).teamRules));
    const progress = this.host.beginProgress(this.uri, text.length - log.scannedLength);
    try {
      await this.gatherChanges();
      while (log.scannedLength < text.length && !this.isCanceled && !this.isDisposed) {
        log.scan(TURN_LENGTH);
        progress.report(log.scannedLength / text.length);
        if (log.scannedLength < text.length) await nextTurn();
        this.isCanceled = progress.isCanceled && log.scannedLength < text.length;
      }
      return log.model({
        isPart: this.isCanceled || this.isExcerpt(),
        losses: this.isCanceled ? [CANCELED] : [],
      });
    } finally {
      this.isReading = false;
      progress.done();
      if (!this.isDisposed) this.host.onRead(this.uri);
    }
  }
}
