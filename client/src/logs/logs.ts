import { Disposable, languages, workspace, type CancellationToken, type Uri } from 'vscode';
import { LANGUAGE_ID, type Requests } from '../../../server/src/protocol';
import { isBundle } from '../bundles/bundles';
import type { DiskLogs } from './disk-logs';
import type { Server } from './server';
import { fileNameOf, logDocumentAt } from '../workbench/tabs';

/** Asks the server about a log that may not be open: a view or an overview outlasts its log's tab. */
export class Logs {
  constructor(
    private readonly server: Server,
    private readonly diskLogs: DiskLogs,
  ) {}

  /** Keeps what is fetched of a log current, from disk if the log has no document. */
  follow(...[log, fetch]: Parameters<Server['follow']>): Disposable {
    return Disposable.from(this.diskLogs.hold(log), this.server.follow(log, fetch));
  }

  async request<Method extends keyof Requests>(
    method: Method,
    log: Uri,
    params: Omit<Requests[Method]['params'], 'uri'>,
    token?: CancellationToken,
  ): Promise<Requests[Method]['result']> {
    const hold = this.diskLogs.hold(log);
    try {
      if (!isBundle(log) && !logDocumentAt(log)) await this.open(log);
      return await this.server.request(method, log, params, token);
    } finally {
      hold.dispose();
    }
  }

  private async open(log: Uri): Promise<void> {
    if (log.scheme === 'file') return this.diskLogs.open(log);
    if (log.scheme === 'untitled') throw new Error(`${fileNameOf(log)} was closed without being saved.`);
    await languages.setTextDocumentLanguage(await workspace.openTextDocument(log), LANGUAGE_ID);
  }
}
