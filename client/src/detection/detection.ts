// Real logs are named .txt, .log or nothing, so they are recognised by their content.
import { commands, languages, Range, window, workspace, type TextDocument, type Uri } from 'vscode';
import { LANGUAGE_ID, SETTINGS_SECTION } from '../../../server/src/protocol';
import { looksLikeKlog } from '../../../server/src/scan/detect';
import { DETECTED_LENGTH, decide, mayAddRecord } from './detection-choice';
import { asPlainText } from '../workbench/escaping';
import { showFailure } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, isSame, tabOf } from '../workbench/tabs';

export function isDetectionOn(uri: Uri): boolean {
  return workspace.getConfiguration(SETTINGS_SECTION, uri).get('detectByContent', true);
}

export class Detection extends Subscriber {
  /** Documents whose language has been switched, by the user or by us. The choice stands while they are open. */
  private readonly settled = new Set<string>();
  private readonly offered = new Set<string>();

  constructor() {
    super();
    this.keep(
      workspace.onDidOpenTextDocument((document) => this.detect(document)),
      window.onDidChangeActiveTextEditor((editor) => editor && this.detect(editor.document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.some(mayAddRecord)) this.detect(document);
      }),
      // The editor has just given every open file its language afresh, which was no choice of the user's.
      workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('files.associations')) return;
        this.settled.clear();
        workspace.textDocuments.forEach((document) => this.detect(document));
      }),
      // A switch of language is reported as a close and an open of a document that stays open.
      workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
        if (isClosed) this.settled.delete(uri.toString());
        else this.settled.add(uri.toString());
      }),
    );
    workspace.textDocuments.forEach((document) => this.detect(document));
  }

  private detect(document: TextDocument): void {
    const { languageId, uri } = document;
    const decision = decide({
      name: fileNameOf(uri),
      languageId,
      scheme: uri.scheme,
      isEmpty: document.lineCount === 1 && document.lineAt(0).isEmptyOrWhitespace,
      isSettled: this.settled.has(uri.toString()),
      isDetectionOn: isDetectionOn(uri),
      associations: associationsOf(document),
      looksLikeKlog: (part) => looksLikeKlog(textAt(document, part)),
    });
    if (decision === 'recognise') void languages.setTextDocumentLanguage(document, LANGUAGE_ID);
    // Other extensions open JSON files that the user never sees.
    if (decision === 'offer' && document === window.activeTextEditor?.document)
      this.offer(document).catch(showFailure);
  }

  private async offer(document: TextDocument): Promise<void> {
    const { uri } = document;
    if (this.offered.has(uri.toString())) return;
    this.offered.add(uri.toString());
    const message = asPlainText(`${fileNameOf(uri)} looks like a Kubernetes log.`);
    if (!(await window.showInformationMessage(message, 'Open as klog'))) return;
    // Its tab may have been closed while the offer stood.
    await commands.executeCommand('vscode.open', uri, { viewColumn: tabOf(uri)?.group.viewColumn });
    const shown = workspace.textDocuments.find((other) => isSame(other.uri, uri));
    if (shown) await languages.setTextDocumentLanguage(shown, LANGUAGE_ID);
    // An offer that was taken is welcome the next time too.
    this.offered.delete(uri.toString());
  }
}

function textAt(document: TextDocument, part: 'start' | 'end'): string {
  const length = part === 'end' ? document.offsetAt(document.lineAt(document.lineCount - 1).range.end) : 0;
  const offset = Math.max(0, length - DETECTED_LENGTH);
  return document.getText(
    new Range(document.positionAt(offset), document.positionAt(offset + DETECTED_LENGTH)),
  );
}

function associationsOf(document: TextDocument): string[] {
  const associations = workspace
    .getConfiguration('files', document.uri)
    .inspect<Record<string, string>>('associations');
  const patterns = Object.keys({ ...associations?.globalValue, ...associations?.workspaceValue });
  return patterns.filter(
    (glob) => languages.match({ pattern: glob.includes('/') ? glob : `**/${glob}` }, document) > 0,
  );
}
