import { parseStructured, valueOf, type Pair } from './structured';

/** What a record says, in the same words whether it was written as printf text, structured or JSON. */
export interface Message {
  /** The message, then its error, unescaped. */
  readonly text: string;
  readonly pairs: readonly Pair[];
  /** The object of an Event or a status, which a record names under the key `object`. */
  readonly about?: { readonly kind: string; readonly namespace: string | undefined; readonly name: string };
}

/** Go errors end with their cause, so both ends of a longer text are kept. */
const MAX_END_LENGTH = 4096;

export function readMessage(message: string): Message {
  const structured = parseStructured(message);
  if (!structured) return { text: bounded(message), pairs: [] };
  const { text, pairs } = structured;
  const error =
    valueOf(pairs, 'err') ?? valueOf(pairs, 'error') ?? valueOf(pairs, 'panic') ?? valueOf(pairs, 'alarm');
  if (error === undefined) return { text: bounded(text), pairs };
  // From 1.31 this stands where the error itself used to.
  return { text: bounded(text === 'Unhandled Error' ? error : `${text}: ${error}`), pairs };
}

function bounded(text: string): string {
  const isLong = text.length > 2 * MAX_END_LENGTH;
  return (isLong ? `${text.slice(0, MAX_END_LENGTH)}…${text.slice(-MAX_END_LENGTH)}` : text).trim();
}
