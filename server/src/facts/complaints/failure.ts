// The few ways in which a call fails, in the words of each runtime.

export type Failure =
  /** Nothing listens on the port. */
  | 'refused'
  | 'timeout'
  /** The name is not in DNS. */
  | 'unresolved'
  /** There is no route, or nothing behind the address. */
  | 'unreachable'
  /** The peer closed the connection. */
  | 'reset'
  /** A certificate or a handshake. */
  | 'tls'
  /** The credentials are wrong or missing. */
  | 'unauthenticated'
  /** By a file's mode, or by the peer's authorization. */
  | 'denied'
  | 'address-in-use'
  /** A file, a module or an object. */
  | 'not-found'
  | 'out-of-memory'
  | 'no-space'
  /** It says only that it waits for its targets. */
  | 'waiting';

/** The first that matches wins. */
const WORDINGS: readonly (readonly [Failure, RegExp])[] = [
  ['unresolved', /no such host/i],
  ['refused', /connection refused/i],
  ['timeout', /timeout|timed out/i],
];

export function failureIn(text: string): Failure | undefined {
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0];
}
