import { isDeepStrictEqual } from 'node:util';
import { languages, Uri, window, type Diagnostic } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';
import type { CurrentLog } from '../logs/current-log';
import { problemHolders } from './problem-holders';
import type { Server } from '../logs/server';
import { Subscriber } from '../workbench/subscriber';
import { tabOf } from '../workbench/tabs';
import { sourceOfView, wholeLogOf } from '../views/view-uri';

/** Shows the server's diagnostics, each problem once. */
export class Problems extends Subscriber {
  private readonly collection = languages.createDiagnosticCollection(LANGUAGE_ID);
  private readonly published = new Map<string, readonly Diagnostic[]>();
  private readonly shown = new Map<string, readonly Diagnostic[]>();
  private inFront: string[] = [];

  constructor(
    server: Server,
    private readonly current: CurrentLog,
  ) {
    super();
    this.keep(
      this.collection,
      server.onDiagnostics(({ uri, diagnostics }) => {
        if (diagnostics.length > 0) this.published.set(uri.toString(), diagnostics);
        else this.published.delete(uri.toString());
        this.update();
      }),
      server.onRestart(() => {
        this.published.clear();
        this.update();
      }),
      current.onDidChange(() => this.update()),
      window.tabGroups.onDidChangeTabs(() => this.update()),
      window.tabGroups.onDidChangeTabGroups(() => this.update()),
    );
  }

  private update(): void {
    const front = this.current.front?.toString();
    this.inFront = this.inFront.filter((key) => key !== front && this.published.has(key)).concat(front ?? []);
    const diagnosed = [...this.published.keys()].map((key) => {
      const uri = Uri.parse(key);
      const log = wholeLogOf(uri).toString();
      return {
        uri: key,
        log,
        hasTab: tabOf(uri) !== undefined,
        isView: sourceOfView(uri) !== undefined,
      };
    });
    const holders = problemHolders(diagnosed, this.inFront);
    for (const key of new Set([...this.shown.keys(), ...holders])) {
      const diagnostics = holders.has(key) ? this.published.get(key) : undefined;
      // Setting the same again would close a menu of quick fixes.
      if (isDeepStrictEqual(diagnostics, this.shown.get(key))) continue;
      this.collection.set(Uri.parse(key), diagnostics);
      if (diagnostics) this.shown.set(key, diagnostics);
      else this.shown.delete(key);
    }
  }
}
