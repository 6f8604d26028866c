// What the server and its threads say to each other, beside the requests about a log.
import { NotificationType, RequestType } from 'vscode-languageserver';
import type { Config } from '../../config/config';
import type { InBundle } from '../../features/editor/log-document';
import type { RecordNotes } from '../../features/editor/record-notes';
import type { Setup } from '../../model/setup';
import type { History, Settings, Spot } from '../../protocol';
import type { DiagnosticsByUri } from '../problems/publisher';
import type { LogSetup } from '../setup/log-setup';

export interface BundleOrder {
  readonly uri: string;
  readonly paths: readonly string[];
  readonly setup: LogSetup;
}

export interface SetupOrder {
  readonly paths: readonly string[];
  readonly config: Config;
  readonly goodRuns: readonly string[];
  /** If the run is one log on disk. */
  readonly loneFile: string | undefined;
}

export interface HistoryOrder extends Pick<SetupOrder, 'paths' | 'config'> {
  readonly rules: Settings['rules'];
}

/** A file as it was read. */
export interface MemberFile {
  readonly path: string;
  /** Unless it is in an archive. */
  readonly diskPath: string | undefined;
  /** Only for a log. */
  readonly records: { readonly count: number; readonly lastLine: number | undefined } | undefined;
  readonly inBundle: InBundle;
}

/** All that the server keeps of a bundle. */
export interface BundleDigest {
  readonly files: readonly MemberFile[];
  readonly diagnostics: DiagnosticsByUri;
  readonly failure: string | undefined;
}

export type ProgressStep =
  | { readonly id: number; readonly step: 'begin'; readonly uri: string }
  | {
      readonly id: number;
      readonly step: 'report';
      readonly fraction: number;
      readonly note: string | undefined;
    }
  | { readonly id: number; readonly step: 'done' };

export const ToThread = {
  /** The first has the bundle read, and each later one has it judged afresh. */
  order: new NotificationType<BundleOrder>('order'),
  loadSetup: new RequestType<SetupOrder, Setup, void>('loadSetup'),
  readHistory: new RequestType<HistoryOrder, History, void>('readHistory'),
  cancel: new NotificationType<{ id: number }>('cancel'),
  notes: new RequestType<{ spot: Spot; message: string }, RecordNotes | null, void>('notes'),
};

export const FromThread = {
  digest: new NotificationType<BundleDigest>('digest'),
  replaced: new NotificationType<object>('replaced'),
  progress: new NotificationType<ProgressStep>('progress'),
};
