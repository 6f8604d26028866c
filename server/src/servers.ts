// A bundle of its own, so that a command compiles none of the LSP and MCP libraries.
export { startLanguageServer } from './lsp/server';
export { serveThread } from './lsp/threads/serve-thread';
export { startMcpServer } from './mcp/server';
