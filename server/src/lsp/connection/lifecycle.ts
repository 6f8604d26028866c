// What the protocol asks of a server before `initialize`, after `shutdown`, and when a request is canceled.
import {
  ErrorCodes,
  LSPErrorCodes,
  Message,
  ResponseError,
  type CancellationToken,
  type MessageStrategy,
  type MessageWriter,
  type ResponseMessage,
} from 'vscode-languageserver';

type Stage = 'new' | 'running' | 'shut down';

/** Refuses the requests that come out of turn, and drops such notifications. */
export function guardLifecycle(writer: MessageWriter): MessageStrategy {
  let stage: Stage = 'new';
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message) && stage !== 'running' && message.method !== 'exit') return;
      if (!Message.isRequest(message)) return next(message);
      const error = refusalOf(stage, message.method)?.toJson();
      const refusal: ResponseMessage = { jsonrpc: message.jsonrpc, id: message.id, error };
      if (error) return writer.write(refusal);
      stage = message.method === 'shutdown' ? 'shut down' : 'running';
      return next(message);
    },
  };
}

function refusalOf(stage: Stage, method: string): ResponseError | undefined {
  if (stage === 'shut down')
    return new ResponseError(ErrorCodes.InvalidRequest, 'The server has been shut down.');
  if ((stage === 'new') === (method === 'initialize')) return undefined;
  return stage === 'new'
    ? new ResponseError(ErrorCodes.ServerNotInitialized, 'The server has not been initialized.')
    : new ResponseError(ErrorCodes.InvalidRequest, 'The server has been initialized already.');
}

/** A canceled request is answered at once, though the log that it waits for is still being read. */
export function unlessCanceled<Result>(token: CancellationToken, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = (): void =>
      reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was canceled.'));
    if (token.isCancellationRequested) cancel();
    const listener = token.onCancellationRequested(cancel);
    void work.then(resolve, reject).finally(() => listener.dispose());
  });
}
