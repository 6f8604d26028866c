// A log that has lost its line breaks is one line, of which the editor draws only the start.
import { commands, window, workspace, type TextDocument, type Uri } from 'vscode';
import type { CurrentLog } from '../logs/current-log';
import { asPlainText } from '../workbench/escaping';
import { showFailure } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, isSame } from '../workbench/tabs';
import type { Views } from '../views/views';

/** Wrapping a longer line makes the editor slow. */
const MAX_WRAPPED_LENGTH = 2 * 1024 * 1024;

export class FlattenedLogs extends Subscriber {
  private readonly offered = new Set<string>();
  private readonly wrapped = new WeakSet<TextDocument>();

  constructor(
    current: CurrentLog,
    private readonly views: Views,
  ) {
    super();
    this.keep(
      current.onDidChange(() => {
        if (!current.uri || !current.overview?.isFlattened) return;
        this.wrap(current.uri);
        this.offerPlainView(current.uri).catch(showFailure);
      }),
    );
  }

  /** For this document only: no setting changes. */
  private wrap(uri: Uri): void {
    const document = window.activeTextEditor?.document;
    if (!document || !isSame(document.uri, uri) || this.wrapped.has(document)) return;
    this.wrapped.add(document);
    const length = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
    const isUnwrapped = workspace.getConfiguration('editor', document).get('wordWrap') === 'off';
    if (isUnwrapped && length <= MAX_WRAPPED_LENGTH)
      void commands.executeCommand('editor.action.toggleWordWrap');
  }

  private async offerPlainView(uri: Uri): Promise<void> {
    if (this.offered.has(uri.toString())) return;
    this.offered.add(uri.toString());
    const message = `${fileNameOf(uri)} has lost its line breaks. The plain view restores them, so that traces and phases fold.`;
    if (await window.showInformationMessage(asPlainText(message), 'Open Plain View'))
      await this.views.openPlain(uri);
  }
}
