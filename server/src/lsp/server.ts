import {
  createConnection,
  DidChangeConfigurationNotification,
  ProposedFeatures,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
} from 'vscode-languageserver/node';
import { LANGUAGE_ID, SETTINGS_SECTION, type InitializationOptions } from '../protocol';
import { isJsonObject } from '../scan/json-record';
import { messageOf } from '../user-error';
import { serveCustomRequests } from './requests/custom-requests';
import { capabilitiesFor, serveLanguageFeatures } from './requests/language-features';
import { guardLifecycle } from './connection/lifecycle';
import { readSettings } from './setup/settings';
import { findPath } from './uris';
import { Workspace } from './workspace';

export function startLanguageServer(version: string): void {
  const [reader, writer] = [new StreamMessageReader(process.stdin), new StreamMessageWriter(process.stdout)];
  const connection = createConnection(ProposedFeatures.all, reader, writer, {
    messageStrategy: guardLifecycle(writer),
  });

  const workspace = new Workspace(connection);

  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders, rootUri }) => {
    workspace.client = capabilities;
    workspace.setups.folders = pathsOf(workspaceFolders ?? [{ uri: rootUri ?? '' }]);
    const options = initializationOptions as InitializationOptions | undefined;
    for (const [uri, goodRuns] of Object.entries(options?.goodRuns ?? {}))
      workspace.setups.chosenRuns.set(uri, goodRuns);
    return {
      capabilities: capabilitiesFor(capabilities, options),
      serverInfo: { name: LANGUAGE_ID, version },
    };
  });
  connection.onInitialized(async () => {
    const { client } = workspace;
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION });
    }
    if (client.workspace?.workspaceFolders)
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = workspace.setups.folders.filter((path) => !pathsOf(removed).includes(path));
        workspace.setups.folders = [...kept, ...pathsOf(added)];
      });
    if (client.workspace?.configuration) await updateSettings(connection, workspace, undefined);
  });
  connection.onDidChangeConfiguration(({ settings }) => updateSettings(connection, workspace, settings));

  connection.onDidOpenTextDocument(({ textDocument: { uri, text } }) => workspace.openDocument(uri, text));
  connection.onDidChangeTextDocument(({ textDocument, contentChanges }) =>
    workspace.findDocument(textDocument.uri)?.change(contentChanges),
  );
  connection.onDidCloseTextDocument(({ textDocument }) => workspace.closeDocument(textDocument.uri));
  serveLanguageFeatures(connection, workspace);
  serveCustomRequests(connection, workspace);

  // An editor may go without saying `exit`.
  let exitCode = 1;
  connection.onShutdown(() => void (exitCode = 0));
  reader.onClose(() => process.exit(exitCode));
  // One log that trips the server must not take the others with it.
  process.on('unhandledRejection', (error) => connection.console.error(messageOf(error)));
  connection.listen();
}

function pathsOf(folders: readonly { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => findPath(uri) ?? []);
}

/** Some clients push their settings, and others wait to be asked. */
async function updateSettings(connection: Connection, workspace: Workspace, pushed: unknown): Promise<void> {
  const { client } = workspace;
  let given: unknown = isJsonObject(pushed) ? pushed[SETTINGS_SECTION] : undefined;
  if (given === undefined && client.workspace?.configuration)
    given = await connection.workspace.getConfiguration(SETTINGS_SECTION);
  const { settings, problems } = readSettings(given);
  for (const message of problems) workspace.warn(message);
  if (JSON.stringify(settings) === JSON.stringify(workspace.setups.settings)) return;

  workspace.setups.applySettings(settings);
  if (client.workspace?.inlayHint?.refreshSupport) void connection.languages.inlayHint.refresh();
  if (client.workspace?.codeLens?.refreshSupport) void connection.sendRequest('workspace/codeLens/refresh');
}
