// A custom editor is the only way to hear of a click on a binary file. Ours shows nothing itself: it
// hands a compressed log on to its plain view, and any other file back to the editor.
import {
  commands,
  TabInputCustom,
  window,
  type CustomReadonlyEditorProvider,
  type Disposable,
  type Uri,
  type WebviewPanel,
} from 'vscode';
import { isDetectionOn } from './detection';
import { startsLikeKlog } from './file-start';
import { showFailure } from '../workbench/messages';
import { allTabs, isSame } from '../workbench/tabs';
import { plainViewOf } from '../views/views';

const VIEW_TYPE = 'kubeKlog.compressedLog';

export function registerCompressedLogs(): Disposable {
  const provider: CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor: ({ uri }, panel) => void handOn(uri, panel).catch(showFailure),
  };
  return window.registerCustomEditorProvider(VIEW_TYPE, provider);
}

async function handOn(uri: Uri, panel: WebviewPanel): Promise<void> {
  const isLog = uri.scheme === 'file' && isDetectionOn(uri) && (await startsLikeKlog(uri.fsPath));
  const tab = allTabs().find(
    ({ input }) => input instanceof TabInputCustom && input.viewType === VIEW_TYPE && isSame(input.uri, uri),
  );
  // It has been closed meanwhile, or is one side of a comparison.
  if (!tab) return;
  const { group, isPreview, isActive } = tab;
  const options = {
    viewColumn: group.viewColumn,
    preview: isPreview,
    preserveFocus: true,
    background: !isActive,
  };
  if (isLog) await commands.executeCommand('vscode.open', plainViewOf(uri), options);
  else await commands.executeCommand('vscode.openWith', uri, 'default', options);
  panel.dispose();
}
