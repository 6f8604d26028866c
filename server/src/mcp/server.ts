// The Model Context Protocol, over standard input and output.
import {
  McpServer,
  type CallToolResult,
  type ServerContext,
  type StandardSchemaWithJSON,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toJsonSchema } from '@valibot/to-json-schema';
import { PermittedFolders } from '../sources/permitted-folders';
import { excerpt } from '../text/safe-text';
import { messageOf, UserError } from '../user-error';
import { renderPage } from './page';
import { watchOf } from './progress';
import { Reader } from './reader';
import type { Tool } from './tool';
import { filter } from './tools/filter';
import { history } from './tools/history';
import { objects } from './tools/objects';
import { report } from './tools/report';
import { show } from './tools/show';
import { stats } from './tools/stats';

const TOOLS = [report, show, objects, filter, stats, history];
const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const MAX_ERROR_LENGTH = 1500;

/** It ends with its standard input. Fails with a `UserError` if a folder is none. */
export async function startMcpServer(version: string, paths: readonly string[]): Promise<void> {
  const folders = await PermittedFolders.of(paths);
  const reader = new Reader(folders);
  // One call at a time: memory stays bounded, and no run is disposed of while a call reads it.
  let turn: Promise<unknown> = Promise.resolve();
  serveStdio(() => {
    const server = new McpServer({ name: 'kube-klog', version }, { instructions: instructionsFor(folders) });
    for (const tool of TOOLS) {
      const { name, title, description } = tool;
      server.registerTool(
        name,
        { title, description, inputSchema: inputSchemaOf(tool), annotations: READ_ONLY },
        (given, context) => {
          const result = turn.then(() => call(tool, given, reader, context));
          turn = result;
          return result;
        },
      );
    }
    return server;
  });
}

function instructionsFor({ names }: PermittedFolders): string {
  return [
    'Finds what broke a Kubernetes cluster or deployment, from saved logs: a file, a folder or a CI archive, of any size.',
    "Use it before you unpack or search such logs. Call report first, then show with a finding's id for the evidence.",
    'A citation is PATH:LINE, where PATH is inside the folder or archive that was given.',
    `It reads only in ${names}.`,
  ].join(' ');
}

/** The tool checks its own arguments: the SDK's message would not say how to mend one, and would repeat it unmasked. */
function inputSchemaOf({ schema }: Tool): StandardSchemaWithJSON {
  const convert = (): Record<string, unknown> => ({
    ...toJsonSchema(schema, { target: 'draft-2020-12', typeMode: 'input' }),
  });
  const jsonSchema = { input: convert, output: convert };
  return { '~standard': { version: 1, vendor: 'kube-klog', jsonSchema, validate: (value) => ({ value }) } };
}

/** It never fails. */
async function call(
  tool: Tool,
  given: unknown,
  reader: Reader,
  context: ServerContext,
): Promise<CallToolResult> {
  try {
    context.mcpReq.signal.throwIfAborted();
    const page = await tool.answer(given, reader, watchOf(context));
    return { content: [{ type: 'text', text: renderPage(page, tool.budget) }] };
  } catch (error) {
    const message = error instanceof UserError ? error.message : `Unexpected failure: ${messageOf(error)}`;
    return { content: [{ type: 'text', text: excerpt(message, MAX_ERROR_LENGTH) }], isError: true };
  }
}
