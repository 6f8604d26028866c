import type { Uri } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { LogFiles } from './log-files';
import { followSubject } from './view-subject';
import { sourceOfView } from './view-uri';

export class ViewFiles extends LogFiles {
  constructor(logs: Logs) {
    super(VIEW_SCHEME, logs);
  }

  protected logOf(uri: Uri): Uri | undefined {
    return sourceOfView(uri)?.log;
  }

  protected async make(uri: Uri, unlessCurrent: boolean): Promise<string | null> {
    const source = sourceOfView(uri);
    if (!source) return null;
    const { log, subject } = source;
    const { query, missing } = subject
      ? followSubject(source.query, subject, await this.logs.request('kubeKlog/overview', log, {}))
      : { query: source.query, missing: undefined };
    if (missing) throw new Error(`That ${missing} is no longer in the log.`);
    return this.logs.request('kubeKlog/view', log, { viewUri: uri.toString(), query, unlessCurrent });
  }
}
