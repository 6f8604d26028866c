// The requests about one log. They are answered on the thread that has its model.
import type { CancellationToken, Location } from 'vscode-languageserver';
import { described } from '../../features/budgets';
import { onLine } from '../../features/editor/log-document';
import { messageRange } from '../../features/editor/message-range';
import { overview } from '../../features/overview/overview';
import { compileQuery } from '../../features/query/query';
import { renderReport } from '../../features/report/report';
import { findingsByRecord } from '../../model/log-model';
import type { Query, Requests, Spot } from '../../protocol';
import { messageOf, UserError } from '../../user-error';
import { BundleLog } from '../bundles/bundle-log';
import { describeMistake } from '../setup/log-setup';
import { fileUriOf, nameOf } from '../uris';
import type { Library } from './library';
import { countRecords, makeView, type MadeView } from './record-requests';

export const PASSED_ON = [
  'kubeKlog/overview',
  'kubeKlog/markdownReport',
  'kubeKlog/checkQuery',
  'kubeKlog/count',
  'kubeKlog/locate',
  'kubeKlog/entry',
] as const;

export interface LogRequests extends Pick<Requests, (typeof PASSED_ON)[number]> {
  makeView: { params: { uri: string; query: Query }; result: MadeView };
  /** Where the editor can show any spot, at a record's start or not. */
  pointAt: { params: { uri: string; spot: Spot }; result: Location };
}

type Handlers = {
  readonly [Method in keyof LogRequests]: (
    library: Library,
    params: LogRequests[Method]['params'],
    token: CancellationToken,
  ) => Promise<LogRequests[Method]['result']>;
};

/** Of a long record, such as a Pod, only so many lines are searched for the reason. */
const MAX_SEARCHED_LINES = 2000;

const HANDLERS: Handlers = {
  async 'kubeKlog/overview'(library, { uri }) {
    const { goodRuns, mistake } = await library.setupOf(uri);
    const [model, log] = [await library.modelOf(uri), library.logAt(uri)];
    const isBundle = log instanceof BundleLog;
    return {
      ...overview(model, library.diagnosedIn(uri), isBundle),
      goodRuns,
      configMistake: mistake && {
        uri: fileUriOf(mistake.path),
        line: mistake.line - 1,
        message: describeMistake(mistake),
      },
      fileNotice: log.notice,
    };
  },

  async 'kubeKlog/markdownReport'(library, { uri, redact }) {
    return renderReport(await library.modelOf(uri), { format: 'markdown', name: nameOf(uri), redact });
  },

  async 'kubeKlog/checkQuery'(library, { uri, query }) {
    const model = await library.modelOf(uri);
    try {
      compileQuery(query, model);
      return null;
    } catch (error) {
      return messageOf(error);
    }
  },

  async 'kubeKlog/locate'(library, { uri, spot, asEntry }) {
    const [model, log] = [await library.modelOf(uri), library.logAt(uri)];
    const { path, line, character } = spot;
    const row = log instanceof BundleLog ? log.files?.rowAt(spot) : model.records.rowAt(line, character);
    const next = row && model.records.at(row.ordinal + 1);
    const sharesLine = next?.line === line && next.column > character;
    const finding = row && findingsByRecord(model).get(row.ordinal);
    const reason = finding && described(model, finding).reason;
    const lines = await log.lines(path, line, Math.min(row?.endLine ?? line, line + MAX_SEARCHED_LINES) + 1);
    const record = lines.slice(character, sharesLine ? next.column - 1 : undefined);
    return log.locate(path, messageRange(record, { line, character }, reason), asEntry);
  },

  async pointAt(library, { uri, spot: { path, line, character } }) {
    await library.modelOf(uri);
    return library.logAt(uri).locate(path, onLine(line, character, character));
  },

  async 'kubeKlog/entry'(library, { uri, ...which }) {
    const log = library.logAt(uri);
    if (!log.entry) throw new UserError(`${nameOf(uri)} is open in a tab of its own.`);
    return log.entry(which);
  },

  'kubeKlog/count': countRecords,
  makeView,
};

export const LOG_METHODS = Object.keys(HANDLERS) as (keyof LogRequests)[];

export function answer<Method extends keyof LogRequests>(
  library: Library,
  method: Method,
  params: LogRequests[Method]['params'],
  token: CancellationToken,
): Promise<LogRequests[Method]['result']> {
  return HANDLERS[method](library, params, token);
}
