// What the editor client and the server say to each other beyond standard LSP.
import type { Entry } from './addresses';
import type { RuleSetting, Spot } from './basics';
import type { History } from './history';
import type { Overview } from './overview';
import type { Query } from './query';
import type { Statistics, StatisticsOrder } from './statistics';

export * from './addresses';
export type * from './answer';
export type * from './basics';
export type * from './history';
export type * from './cluster';
export type * from './overview';
export type * from './query';
export type * from './statistics';

export const LANGUAGE_ID = 'kube-klog';
export const SETTINGS_SECTION = 'kubeKlog';
/** The scheme of read-only views. */
export const VIEW_SCHEME = 'kube-klog-view';

/** The settings that the server reads, as they nest under `kubeKlog`. */
export interface Settings {
  readonly diagnostics: { readonly mode: 'findings' | 'records' };
  readonly rules: Readonly<Record<string, RuleSetting>>;
  readonly inlayHints: { readonly silences: boolean; readonly traceTotals: boolean };
  readonly codeLens: { readonly phases: boolean; readonly stalls: boolean };
}

export interface InitializationOptions {
  /** VS Code asks for range tokens only while a server offers no tokens for whole documents. */
  readonly rangeTokensOnly?: boolean;
  /** What `kubeKlog/compare` has been told before, by the URI of each log. */
  readonly goodRuns?: Readonly<Record<string, readonly string[]>>;
}

/** Commands of the client that the server's code actions and lenses refer to. */
export const ClientCommand = {
  setRuleSeverity: 'kubeKlog.setRuleSeverity',
  openView: 'kubeKlog.openView',
  copyText: 'kubeKlog.copyText',
} as const;

interface AboutLog {
  readonly uri: string;
}

/** The server's own requests. A failure carries a sentence that is fit to show. */
export interface Requests {
  /** Starts reading and following a file that the editor does not hand over. Only a known log may be empty or missing. */
  'kubeKlog/openFile': { params: AboutLog & { isKnownLog?: boolean }; result: { isCompressed: boolean } };
  'kubeKlog/closeFile': { params: AboutLog; result: null };
  /** Reads a bundle in place of any other. `files` are the URIs of those that are in no archive. */
  'kubeKlog/openBundle': { params: AboutLog; result: { files: string[] } };
  /** It also cancels the reading. */
  'kubeKlog/closeBundle': { params: AboutLog; result: null };
  /** Where the editor can show the message of the record at a spot. A log on disk can be shown as an entry. */
  'kubeKlog/locate': {
    params: AboutLog & { spot: Spot; asEntry?: boolean };
    result: { uri: string; range: { start: Spot; end: Spot } };
  };
  'kubeKlog/entry': { params: AboutLog & Omit<Entry, 'bundle'>; result: string };
  /** Has a configuration file checked, though no log uses it. */
  'kubeKlog/checkConfig': { params: AboutLog & { isOpen: boolean }; result: null };
  /** `uri` is the first of the runs. */
  'kubeKlog/history': { params: AboutLog & { runs: readonly string[] }; result: History };
  'kubeKlog/overview': { params: AboutLog; result: Overview };
  /** With no good runs, the log is compared with none, whatever its configuration says. */
  'kubeKlog/compare': {
    params: AboutLog & { goodRuns: readonly string[] | 'default' };
    result: { chosen: readonly string[] | undefined };
  };
  'kubeKlog/count': {
    params: AboutLog & { by: readonly string[]; query: Query; order?: StatisticsOrder };
    result: Statistics;
  };
  /** The name of an object that stands at a column of some text, as a query's `about` takes it. */
  'kubeKlog/nameAt': { params: AboutLog & { text: string; character: number }; result: string | null };
  'kubeKlog/markdownReport': { params: AboutLog & { redact?: boolean }; result: string };
  /** The text of a view. The server remembers where its lines came from while `viewUri` is open. */
  'kubeKlog/view': {
    params: AboutLog & { viewUri: string; query: Query; unlessCurrent?: boolean };
    result: string | null;
  };
  /** Where a record of the log stands in a view that has been made, or null if the view does not hold it. */
  'kubeKlog/positionInView': { params: AboutLog & { viewUri: string; position: Spot }; result: Spot | null };
  /** Why a query cannot be used, if it cannot. */
  'kubeKlog/checkQuery': { params: AboutLog & { query: Query }; result: string | null };
  'kubeKlog/traceLines': { params: AboutLog; result: number[] };
  /** On the log's own clock, or on its bundle's. */
  'kubeKlog/timeAt': { params: AboutLog & { position: Spot; inBundle?: boolean }; result: number | null };
  'kubeKlog/neighbour': {
    params: AboutLog & { position: Spot; target: 'trace' | 'phase'; direction: 'next' | 'previous' };
    result: Spot | null;
  };
}

/** The code of a failure that passes: the editor has not handed the log over yet. */
export const LOG_NOT_OPEN = 1;

export interface LogRead extends AboutLog {
  /** Of a bundle, the URIs of the files that are in no archive. */
  readonly files?: readonly string[] | undefined;
}

/** Sent with a `LogRead` each time a log has been read to its current end, or could not be. */
export const LOG_READ_NOTIFICATION = 'kubeKlog/logRead';
/** Sent with `{ uri }` when what was read of a log no longer holds. A `LogRead` follows. */
export const LOG_REPLACED_NOTIFICATION = 'kubeKlog/logReplaced';
