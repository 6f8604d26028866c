import { setImmediate as nextTurn } from 'node:timers/promises';
import type { TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { EntryIndex } from '../model/entry-index';
import type { LogModel } from '../model/log-model';
import { LogReader } from '../model/log-reader';
import { DocumentText } from './document-text';
import { CANCELED_NOTICE, type LogHost, type TrackedLog } from './tracked-log';

/** A few milliseconds of work, after which other documents get their turn. */
const SLICE_LENGTH = 512 * 1024;

/** A document that the editor has open. An append resumes the scan; any other edit starts it again. */
export class OpenDocument implements TrackedLog {
  readonly text: DocumentText;
  readonly isCompressed = false;
  index = new EntryIndex();
  private reader = new LogReader(this.index);
  private unread: string[];
  private reading: Promise<LogModel>;
  private isReading = false;
  private isCanceled = false;
  private isDisposed = false;

  constructor(
    readonly uri: string,
    text: string,
    private readonly isExcerpt: () => boolean,
    private readonly host: LogHost,
  ) {
    this.text = new DocumentText(text);
    this.unread = [text];
    this.reading = this.catchUp();
  }

  get notices(): string[] {
    return this.isCanceled ? [CANCELED_NOTICE] : [];
  }

  change(changes: readonly TextDocumentContentChangeEvent[]): void {
    const appended = changes.map((change) => this.text.apply(change));
    if (!appended.every((text) => text !== undefined)) this.restart();
    else if (!this.isCanceled) this.unread.push(appended.join(''));
    if (!this.isReading) this.reading = this.catchUp();
  }

  async model(): Promise<LogModel> {
    // The index must match the model, so wait out any change that arrives meanwhile.
    for (;;) {
      const { reading } = this;
      const model = await reading;
      if (reading === this.reading) return model;
    }
  }

  async *chunks(): AsyncGenerator<Buffer> {
    for (const pieces = this.text.pieces; pieces.length > 0; await nextTurn()) yield takeSlice(pieces);
  }

  dispose(): void {
    this.isDisposed = true;
    this.unread = [];
  }

  private restart(): void {
    this.index = new EntryIndex();
    this.reader = new LogReader(this.index);
    this.unread = this.text.pieces;
    this.isCanceled = false;
  }

  private async catchUp(): Promise<LogModel> {
    const unreadLength = (): number => this.unread.reduce((sum, { length }) => sum + length, 0);
    const progress = this.host.beginProgress(this.uri, unreadLength());
    this.isReading = true;
    try {
      // Changes that arrive together are read together.
      do {
        await nextTurn();
        this.reader.write(takeSlice(this.unread));
        progress.report(1 - unreadLength() / this.text.length);
        if (progress.isCanceled && this.unread.length > 0) [this.unread, this.isCanceled] = [[], true];
      } while (this.unread.length > 0);
      return this.reader.snapshot(this.isCanceled || this.isExcerpt());
    } finally {
      this.isReading = false;
      progress.done();
      if (!this.isDisposed) this.host.onRead(this);
    }
  }
}

/** Removes the next slice from the pieces, and never parts a surrogate pair. */
function takeSlice(pieces: string[]): Buffer {
  let slice = '';
  while (pieces.length > 0 && slice.length < SLICE_LENGTH) {
    const piece = pieces.shift() ?? '';
    const length = /[\ud800-\udbff]/.test(piece.charAt(SLICE_LENGTH - 1)) ? SLICE_LENGTH + 1 : SLICE_LENGTH;
    if (piece.length > length) pieces.unshift(piece.slice(length));
    slice += piece.slice(0, length);
  }
  return Buffer.from(slice);
}
