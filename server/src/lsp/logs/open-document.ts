import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { BundledDocument, InBundle } from '../../features/in-bundle';
import { EditableLog } from '../../model/editable-log';
import type { LogModel } from '../../model/log-model';
import type { ScanOptions } from '../../model/scan-file';
import type { Settings } from '../../protocol';
import type { TextSink } from '../../sources/log-decoder';
import { DocumentText } from './document-text';
import { CANCELED, type LogHost, type SingleLog } from './tracked-log';

/** A few milliseconds of work, after which other documents get their turn. */
const TURN_LENGTH = 512 * 1024;
const GATHERING_WAIT_MS = 2;
const MAX_GATHERING_WAITS = 50;

/** A document that the editor has open. */
export class OpenDocument implements SingleLog {
  readonly text: DocumentText;
  readonly isCompressed = false;
  /** Missing until it is known how to scan. */
  private log: EditableLog | undefined;
  private reading: Promise<LogModel>;
  private latest: BundledDocument | undefined;
  private changeCount = 0;
  private isReading = false;
  private isCanceled = false;
  private isDisposed = false;

  constructor(
    readonly uri: string,
    text: string,
    private readonly isExcerpt: () => boolean,
    private readonly host: LogHost,
    private readonly options: Promise<ScanOptions> = Promise.resolve({}),
  ) {
    this.text = new DocumentText(text);
    this.reading = this.catchUp();
  }

  change(changes: readonly TextDocumentContentChangeEvent[]): void {
    for (const change of changes) {
      const offset = this.text.apply(change);
      if (offset < (this.log?.scannedLength ?? 0)) this.isCanceled = false;
      this.log?.invalidateFrom(offset);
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
  analysed(model: LogModel, settings: Settings, bundle?: InBundle): BundledDocument {
    const { uri, text, log } = this;
    if (this.latest?.model !== model || this.latest.bundle?.model !== bundle?.model)
      this.latest = { uri, model, text, settings, bundle, recordAt: (ordinal) => log?.recordAt(ordinal) };
    return this.latest;
  }

  async reread(sink: TextSink): Promise<void> {
    for (const piece of this.text.pieces) if (!sink(await nextTurn(piece))) return;
  }

  dispose(): void {
    this.isDisposed = true;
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
      if (!this.isDisposed) this.host.onRead(this);
    }
  }
}
