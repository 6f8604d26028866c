// Publishes each log's diagnostics when it has been read.
import { isDeepStrictEqual } from 'node:util';
import type { ClientCapabilities, Connection } from 'vscode-languageserver';
import type { LogDocument } from '../../features/editor/log-document';
import type { LogModel } from '../../model/log-model';
import { entryAt, LOG_READ_NOTIFICATION, rootsOfBundle, type LogRead } from '../../protocol';
import type { Bundles } from '../bundles/bundles';
import type { Membership } from '../bundles/membership';
import { diagnosticsFor } from '../connection/client-support';
import { DiskLog } from '../logs/disk-log';
import type { SingleLog } from '../logs/tracked-log';
import type { Views } from '../logs/views';
import type { Library } from '../requests/library';
import type { Mistake } from '../setup/log-setup';
import { fileUriOf } from '../uris';
import { diagnoseFailure, diagnoseLog, diagnoseMistake } from './diagnose';
import { Pacer } from './pacer';
import { Publisher, type DiagnosticsByUri } from './publisher';

interface ProblemHost extends Pick<Library, 'modelOf' | 'diagnosedIn'> {
  readonly client: ClientCapabilities;
  readonly views: Views;
  findLog(uri: string): SingleLog | undefined;
  readonly bundles: Bundles;
  analysed(uri: string): Promise<LogDocument | undefined>;
  membershipOf(uri: string, own: LogModel): Membership | undefined;
}

export class Problems {
  private readonly pacer = new Pacer((uri) => this.publish(uri));
  private readonly publisher: Publisher;
  private mistakes = new Map<string, Mistake>();

  constructor(
    private readonly connection: Connection,
    private readonly host: ProblemHost,
  ) {
    this.publisher = new Publisher(
      (uri, diagnostics) =>
        void connection.sendDiagnostics({ uri, diagnostics: diagnosticsFor(host.client, diagnostics) }),
    );
  }

  update(uri: string): void {
    this.pacer.request(uri);
  }

  clear(uri: string): void {
    this.publisher.publish(uri);
  }

  showMistakes(all: readonly Mistake[]): void {
    const before = this.mistakes;
    this.mistakes = new Map(all.map((mistake) => [fileUriOf(mistake.path), mistake]));
    for (const uri of new Set([...before.keys(), ...this.mistakes.keys()])) {
      const mistake = this.mistakes.get(uri);
      if (!isDeepStrictEqual(mistake, before.get(uri)))
        this.publisher.publish(uri, mistake && new Map([[uri, [diagnoseMistake(mistake)]]]));
    }
  }

  private async publish(uri: string): Promise<void> {
    const { host } = this;
    const [thread, log] = [await host.bundles.whenFound(uri), host.findLog(uri)];
    if (thread) this.publisher.publish(uri, thread.digest?.diagnostics);
    else if (log) {
      const said = await this.diagnose(log).catch((error: unknown) => diagnoseFailure(uri, error));
      if (host.findLog(uri) !== log) return;
      this.publisher.publish(uri, said);
    } else return;
    const read: LogRead = { uri, files: thread?.realFiles };
    await this.connection.sendNotification(LOG_READ_NOTIFICATION, read);
  }

  private async diagnose(log: SingleLog): Promise<DiagnosticsByUri | undefined> {
    const { host } = this;
    const { uri } = log;
    const document = host.diagnosedIn(uri) === 'records' ? await host.analysed(uri) : undefined;
    const model = document?.model ?? (await host.modelOf(uri));
    if (!document && this.isSpokenFor(uri, model)) return undefined;
    return diagnoseLog(log, model, { document, isView: host.views.get(uri) !== undefined });
  }

  /** The bundle that it is of has the problems, and so has a compressed log of which it shows a part. */
  private isSpokenFor(uri: string, model: LogModel): boolean {
    const { host } = this;
    const wholeUri = host.views.wholeLogOf(uri);
    if (rootsOfBundle(wholeUri) || entryAt(uri) || host.membershipOf(uri, model)) return true;
    const whole = host.findLog(wholeUri);
    return wholeUri !== uri && model.isExcerpt && whole instanceof DiskLog && whole.isCompressed;
  }
}
