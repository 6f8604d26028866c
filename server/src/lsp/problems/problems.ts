// Publishes each log's diagnostics when it has been read.
import type { ClientCapabilities, Connection } from 'vscode-languageserver';
import { notice } from '../../features/editor/diagnostics';
import type { BundledDocument, InBundle } from '../../features/in-bundle';
import type { LogModel } from '../../model/log-model';
import { LOG_READ_NOTIFICATION, rootsOfBundle, type Settings } from '../../protocol';
import { messageOf } from '../../user-error';
import { BundleLog } from '../bundles/bundle-log';
import { diagnosticsFor } from '../connection/client-support';
import type { Mistake } from '../setup/configs';
import { diagnoseBundle, diagnoseLog, diagnoseMistake } from './diagnose';
import { Pacer } from './pacer';
import { Publisher, type DiagnosticsByUri } from './publisher';
import type { TrackedLog } from '../logs/tracked-log';
import { fileUriOf } from '../uris';
import type { Views } from '../logs/views';

interface ProblemHost {
  readonly client: ClientCapabilities;
  readonly views: Views;
  findLog(uri: string): TrackedLog | undefined;
  modelOf(uri: string): Promise<LogModel>;
  analysed(uri: string): Promise<BundledDocument | undefined>;
  bundleAround(uri: string): Promise<(own: LogModel) => InBundle | undefined>;
  diagnosedIn(uri: string): Settings['diagnostics']['mode'];
}

export class Problems {
  private readonly pacer = new Pacer<TrackedLog>((log) => this.publish(log));
  private readonly publisher: Publisher;

  constructor(
    private readonly connection: Connection,
    private readonly host: ProblemHost,
  ) {
    this.publisher = new Publisher(
      (uri, diagnostics) =>
        void connection.sendDiagnostics({ uri, diagnostics: diagnosticsFor(host.client, diagnostics) }),
    );
  }

  update(log: TrackedLog): void {
    this.pacer.request(log);
  }

  clear(uri: string): void {
    this.publisher.publish(uri);
  }

  showMistake(path: string, mistake: Mistake | undefined): void {
    const uri = fileUriOf(path);
    this.publisher.publish(uri, mistake && new Map([[uri, [diagnoseMistake(mistake)]]]));
  }

  private async publish(log: TrackedLog): Promise<void> {
    const { uri } = log;
    const rootUri = rootsOfBundle(uri)?.[0] ?? uri;
    if (this.host.findLog(uri) !== log) return;
    const said = await this.diagnose(log, rootUri).catch(
      (error: unknown) => new Map([[rootUri, [notice(messageOf(error))]]]),
    );
    if (this.host.findLog(uri) !== log) return;
    this.publisher.publish(uri, said);
    await this.connection.sendNotification(LOG_READ_NOTIFICATION, { uri });
  }

  /** A log leaves it to its bundle, if it has one. */
  private async diagnose(log: TrackedLog, rootUri: string): Promise<DiagnosticsByUri | undefined> {
    const { host } = this;
    const { uri } = log;
    if (log instanceof BundleLog) return diagnoseBundle(await log.reading, await host.modelOf(uri), rootUri);
    const wholeUri = host.views.wholeLogOf(uri);
    // The editor keeps an entry or a view for a while after its bundle has been closed.
    const isOfBundle = rootsOfBundle(wholeUri) !== undefined;
    if (isOfBundle && !host.findLog(wholeUri)) return undefined;
    const inBundle = await host.bundleAround(uri);
    const document = host.diagnosedIn(uri) === 'records' ? await host.analysed(uri) : undefined;
    const model = document?.model ?? (await host.modelOf(uri));
    if (!document && (isOfBundle || inBundle(model))) return undefined;
    return new Map([[uri, diagnoseLog(log, model, { document, isView: host.views.get(uri) !== undefined })]]);
  }
}
