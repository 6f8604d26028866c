// The SDK's own client, talking to `kube-klog mcp`.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { EXECUTABLE } from './lsp-client.mjs';

export async function startMcpServer({
  folders = [],
  executable = EXECUTABLE,
  nodeFlags = [],
  ...options
} = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...nodeFlags, executable, 'mcp', ...folders],
    stderr: 'pipe',
    ...options,
  });
  const client = new Client({ name: 'test', version: '1' });
  /** Anything on standard output that is not protocol lands here. */
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);

  async function textOf(isErrorExpected, name, given, requestOptions) {
    const { content, isError = false } = await client.callTool({ name, arguments: given }, requestOptions);
    if (isError !== isErrorExpected) throw new Error(`${name} answered: ${content[0].text}`);
    return content[0].text;
  }
  return {
    client,
    transport,
    errors,
    call: (...call) => textOf(false, ...call),
    refusal: (...call) => textOf(true, ...call),
  };
}
