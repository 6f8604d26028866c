// Offers `kube-klog mcp` to the editor's agents. That API came with VS Code 1.101, later than the types that we compile against.
import * as vscode from 'vscode';

interface McpApi {
  readonly McpStdioServerDefinition: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => object;
  readonly lm: {
    registerMcpServerDefinitionProvider(
      id: string,
      provider: {
        readonly onDidChangeMcpServerDefinitions: vscode.Event<unknown>;
        provideMcpServerDefinitions(): object[];
      },
    ): vscode.Disposable;
  };
}

export function offerAgentServer(executable: string, version: string): vscode.Disposable[] {
  const { lm, McpStdioServerDefinition } = vscode as unknown as Partial<McpApi>;
  if (!lm?.registerMcpServerDefinitionProvider || !McpStdioServerDefinition) return [];
  const provider = lm.registerMcpServerDefinitionProvider('kubeKlog.mcp', {
    onDidChangeMcpServerDefinitions: vscode.workspace.onDidChangeWorkspaceFolders,
    provideMcpServerDefinitions() {
      const onDisk = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === 'file') ?? [];
      // With no folder it would read wherever the editor happens to start it.
      if (onDisk.length === 0) return [];
      const args = [executable, 'mcp', ...onDisk.map(({ uri }) => uri.fsPath)];
      return [
        new McpStdioServerDefinition(
          'kube-klog',
          process.execPath,
          args,
          { ELECTRON_RUN_AS_NODE: '1' },
          version,
        ),
      ];
    },
  });
  return [provider];
}
