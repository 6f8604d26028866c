// The words of a record that a reader has come to see. Its line begins with a wrapper, a time and a source.
import type { Position, Range } from 'vscode-languageserver';
import { HEADER_PATTERN } from '../../scan/header';
import { onLine } from './log-document';

const SEARCHED_LENGTH = 256 * 1024;
const MAX_WORDS = 60;
const WORD = /[\p{L}\p{N}]+/gu;
/** Each wrapper escapes the quotes between the words once more. */
const BETWEEN_WORDS = String.raw`[^\p{L}\p{N}]{1,24}`;
const BEFORE_MESSAGE = [
  new RegExp(`^${HEADER_PATTERN} ?`),
  /\b(?:msg|message)\\?"?[:=] ?\\?"?/i,
  /^[[\d][\d\s/:.,TZ+[\]-]{7,40}/,
  /^\s*/,
];

/**
 * `record` is its text as the file has it, from `start` on. The range lies in one line: the first, unless the reason
 * is on another. Scrolling far along a line to a reason would leave the lines around it blank.
 */
export function messageRange(record: string, start: Position, reason?: string | null): Range {
  const text = record.slice(0, SEARCHED_LENGTH);
  const words = findWords(text, reason ?? '');
  const [from, to] = words && words[0] > firstLine(text).length ? words : findMessage(text);
  const linesBefore = text.slice(0, from).split('\n');
  const column = (linesBefore.at(-1)?.length ?? 0) + (linesBefore.length > 1 ? 0 : start.character);
  return onLine(start.line + linesBefore.length - 1, column, column + firstLine(text.slice(from, to)).length);
}

function findWords(text: string, wanted: string): [number, number] | undefined {
  const words = wanted.match(WORD)?.slice(0, MAX_WORDS);
  const match = words && new RegExp(words.join(BETWEEN_WORDS), 'iu').exec(text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

function findMessage(text: string): [number, number] {
  const line = firstLine(text);
  const lead = BEFORE_MESSAGE.map((pattern) => pattern.exec(line)).find(Boolean);
  return [lead ? lead.index + lead[0].length : 0, line.length];
}

function firstLine(text: string): string {
  return /^[^\r\n]*/.exec(text)?.[0] ?? '';
}
