// What a record says is wrong, read with no rule: why, and what it could not reach.
import type { Level } from '../../scan/header';
import type { LogRecord } from '../../scan/record';
import { maskCredentials } from '../../text/credentials';
import { excerpt } from '../../text/safe-text';
import { readMessage } from '../syntax/message';
import { failureIn, type Failure } from './failure';
import { targetsIn, type Target } from './targets';

export interface Complaint {
  readonly ordinal: number;
  /** The record's own line, masked, and then shortened in the middle. */
  readonly text: string;
  /** The part that says why, wherever it stands: the innermost error of a chain or a stack, or a line just before. */
  readonly reason: string;
  /** As the program gave it. Plain text is `info`. */
  readonly level: Level;
  readonly failure: Failure | undefined;
  readonly targets: readonly Target[];
}

export type Said = Pick<LogRecord, 'ordinal' | 'kind' | 'level' | 'message'>;

const MAX_LENGTH = 300;
const COMPLAINT =
  /\b(?:\w*(?:error|exception)|fatal|panic|emerg|crit(?:ical)?|fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such file|killed)\b/i;

export function complains({ kind, level, message }: Said): boolean {
  return kind === 'text'
    ? COMPLAINT.test(message.slice(0, MAX_LENGTH))
    : level === 'error' || level === 'fatal';
}

export function lineOf({ message }: Said): string {
  const [line = ''] = readMessage(message).text.split('\n', 1);
  return excerpt(maskCredentials(line), MAX_LENGTH);
}

export function readComplaint(said: Said): Complaint {
  const text = lineOf(said);
  const { ordinal, level } = said;
  return { ordinal, text, reason: text, level, failure: failureIn(text), targets: targetsIn(text) };
}
