import { LSPErrorCodes, ResponseError, type CancellationToken } from 'vscode-languageserver';
import { messageOf } from '../../user-error';
import { unlessCanceled } from '../connection/lifecycle';

/** A failure goes back as its sentence alone. */
export async function asResponse<Result>(
  token: CancellationToken,
  work: () => Result | Promise<Result>,
): Promise<Result | ResponseError> {
  try {
    return await unlessCanceled(token, Promise.resolve(work()));
  } catch (error) {
    if (error instanceof ResponseError) return error;
    return new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
  }
}
