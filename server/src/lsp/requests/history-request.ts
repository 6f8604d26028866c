// Many runs take a while to read, so that is done beside the thread that answers hovers.
import type { CancellationToken } from 'vscode-languageserver';
import type { History, Requests } from '../../protocol';
import { UserError } from '../../user-error';
import { configFor } from '../setup/load';
import { ToThread } from '../threads/messages';
import { Thread } from '../threads/thread';
import { findPath } from '../uris';
import type { Workspace } from '../workspace';

export async function answerHistory(
  workspace: Workspace,
  { runs }: Requests['kubeKlog/history']['params'],
  token: CancellationToken,
): Promise<History> {
  const paths = runs.map((uri) => findPath(uri) ?? uri);
  const { folders, settings } = workspace.setups;
  const { config, mistake } = await configFor(paths, folders);
  if (mistake) throw new UserError(mistake.message);
  const thread: Thread = new Thread(workspace, () => void thread.stop());
  const listener = token.onCancellationRequested(() => void thread.stop());
  try {
    return await thread.connection.sendRequest(ToThread.readHistory, {
      paths,
      config,
      rules: settings.rules,
    });
  } finally {
    listener.dispose();
    await thread.stop();
  }
}
