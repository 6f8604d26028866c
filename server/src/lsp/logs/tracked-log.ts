import type { Location, Range } from 'vscode-languageserver';
import type { LogModel } from '../../model/log-model';
import type { Entry } from '../../protocol';
import type { RecordSink } from '../../scan/assembler';
import { Scanner } from '../../scan/scanner';
import type { TextSink } from '../../sources/reading/log-decoder';
import type { Loss } from '../../sources/loss';

/** A log that the server keeps up to date: an open document, a file that it reads from disk, or a bundle. */
export interface TrackedLog {
  readonly uri: string;
  /** What has become of its files, if a reader must know. */
  readonly notice?: string | undefined;
  /** Resolves once everything that has arrived is read. */
  model(): Promise<LogModel>;
  /** Up to the line `to`. Only a bundle's files have a path. */
  lines(path: string | undefined, from: number, to: number): Promise<string>;
  /** Where the editor can show a range of one line. */
  locate(path: string | undefined, range: Range, asEntry?: boolean): Location;
  entry?(which: Omit<Entry, 'bundle'>): Promise<string>;
  /** Begins to read what has changed on disk, without waiting for the next poll. */
  lookForChanges?(): Promise<void>;
}

export interface SingleLog extends TrackedLog {
  dispose(): void;
  /** Hands on its text from the start. */
  reread(sink: TextSink): Promise<void>;
}

export interface ReadingProgress {
  readonly isCanceled: boolean;
  /** With no note, the percentage is shown. */
  report(fraction: number, note?: string): void;
  done(): void;
}

/** What a tracked log asks of the server around it. */
export interface LogHost {
  beginProgress(uri: string, bytes: number, onCancel?: () => void): ReadingProgress;
  /** The log has been read to its current end, or reading has failed. */
  onRead(uri: string): void;
  /** What was read of it no longer holds, as after a rotation. */
  onReplaced(uri: string): void;
}

export const CANCELED: Loss = {
  path: '',
  message:
    'Reading was canceled, so only the start of the log is analysed. Close it and open it again to read it all.',
};

/** The tables hold no text, so whatever needs it scans the log once more. */
export async function scanAgain(log: SingleLog, sink: RecordSink, wantsMore = () => true): Promise<void> {
  const scanner = new Scanner(sink);
  await log.reread((text) => {
    scanner.write(text);
    return wantsMore();
  });
  scanner.end();
}
