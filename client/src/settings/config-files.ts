import { workspace, type TextDocument } from 'vscode';
import { showFailure } from '../workbench/messages';
import type { Server } from '../logs/server';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf } from '../workbench/tabs';

const CONFIG_FILE_NAME = '.kube-klog.json';

/** The schema cannot find every mistake, so the server checks a configuration that is open, with or without a log. */
export class ConfigFiles extends Subscriber {
  constructor(private readonly server: Server) {
    super();
    const checkAll = (): void => workspace.textDocuments.forEach((document) => this.check(document, true));
    this.keep(
      workspace.onDidOpenTextDocument((document) => this.check(document, true)),
      workspace.onDidCloseTextDocument((document) => this.check(document, false)),
      server.onRestart(checkAll),
    );
    checkAll();
  }

  private check({ uri }: TextDocument, isOpen: boolean): void {
    if (uri.scheme === 'file' && fileNameOf(uri) === CONFIG_FILE_NAME)
      this.server.request('kubeKlog/checkConfig', uri, { isOpen }).catch(showFailure);
  }
}
