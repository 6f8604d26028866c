import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { offerAgentServer } from '../../client/src/agent-server';
import { ROOT } from '../support/logs.mjs';

const editor = vi.hoisted(() => ({
  lm: {},
  workspace: {},
  McpStdioServerDefinition: class {
    constructor(label, command, args) {
      this.args = args;
    }
  },
}));
vi.mock('vscode', () => editor);

test('an editor without the API is offered nothing', () => {
  expect(offerAgentServer('kube-klog.js', '1')).toEqual([]);
});

test("the server may read the workspace's folders on disk, and is not offered without one", () => {
  const register = (editor.lm.registerMcpServerDefinitionProvider = vi.fn());
  offerAgentServer('kube-klog.js', '1');
  const [[id, provider]] = register.mock.calls;
  const { contributes } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(contributes.mcpServerDefinitionProviders).toMatchObject([{ id }]);
  expect(provider.provideMcpServerDefinitions()).toEqual([]);
  editor.workspace.workspaceFolders = ['file', 'vscode-vfs'].map((scheme) => ({
    uri: { scheme, fsPath: `/${scheme}` },
  }));
  expect(provider.provideMcpServerDefinitions()).toEqual([{ args: ['kube-klog.js', 'mcp', '/file'] }]);
});
