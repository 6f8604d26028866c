// The one bundle that is open. It stays open through a reload, until it is closed or another takes its place.
import { commands, EventEmitter, Uri, window, type Memento } from 'vscode';
import { BUNDLE_SCHEME, bundleUriOf, entryAt } from '../../../server/src/protocol';
import { showFailure } from '../workbench/messages';
import type { Server } from '../logs/server';
import { Subscriber } from '../workbench/subscriber';
import { allTabs, fileNameOf, isSame, uriOf } from '../workbench/tabs';
import { wholeLogOf } from '../views/view-uri';

const STATE_KEY = 'bundle';

export function isBundle({ scheme }: Uri): boolean {
  return scheme === BUNDLE_SCHEME;
}

export function bundleOf(roots: readonly Uri[]): Uri {
  const [first = '', ...others] = roots.map((root) => fileNameOf(Uri.joinPath(root, '.')) || 'logs');
  const name = others.length > 0 ? `${first} and ${others.length} more` : first;
  return Uri.parse(bundleUriOf(name, roots.map(String)));
}

export class Bundles extends Subscriber {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly closed = new EventEmitter<Uri>();
  readonly onDidClose = this.closed.event;
  uri: Uri | undefined;
  private reading: Promise<unknown> = Promise.resolve();
  private realFiles = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly state: Memento,
  ) {
    super();
    const resume = (): void => {
      const saved = state.get<string>(STATE_KEY);
      if (saved) this.open(Uri.parse(saved)).catch(showFailure);
    };
    this.keep(
      this.changed,
      this.closed,
      server.onRestart(resume),
      server.onLogRead(({ uri, files }) => {
        if (files && isSame(Uri.parse(uri), this.uri)) this.noteFiles(files);
      }),
    );
    resume();
  }

  /** It is the open one at once. Resolves when it has been read, which happens afresh each time. */
  async open(uri: Uri): Promise<void> {
    if (!isSame(uri, this.uri)) this.close().catch(showFailure);
    const reading = (this.reading = this.server.request('kubeKlog/openBundle', uri, {}));
    this.select(uri);
    try {
      const { files } = await reading;
      if (this.reading === reading) this.noteFiles(files);
    } catch (error) {
      // It was closed or replaced meanwhile, which is no failure.
      if (this.reading !== reading) return;
      await this.close();
      throw error;
    }
  }

  /** Its entries and views go with it, and real files stay. */
  async close(): Promise<void> {
    const { uri } = this;
    if (!uri) return;
    this.reading = Promise.resolve();
    this.realFiles = new Set();
    const tabs = allTabs().filter((tab) => this.has(uriOf(tab)));
    this.select(undefined);
    this.closed.fire(uri);
    await Promise.all([this.server.request('kubeKlog/closeBundle', uri, {}), window.tabGroups.close(tabs)]);
  }

  /** Whether it is the open bundle, one of its files, or a view of either. */
  has(uri: Uri | undefined): boolean {
    const whole = uri && wholeLogOf(uri).toString();
    if (!whole || !this.uri) return false;
    return this.realFiles.has(whole) || (entryAt(whole)?.bundle ?? whole) === this.uri.toString();
  }

  private noteFiles(files: readonly string[]): void {
    this.realFiles = new Set(files.map((file) => Uri.parse(file).toString()));
    this.changed.fire();
  }

  private select(uri: Uri | undefined): void {
    this.uri = uri;
    void this.state.update(STATE_KEY, uri?.toString());
    void commands.executeCommand('setContext', 'kubeKlog.hasBundle', uri !== undefined);
    this.changed.fire();
  }
}
