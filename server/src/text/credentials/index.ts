// Finds credentials by their shape, by the name that they are given under, or by their place in a command or a dump.
import { commandArguments } from './commands';
import { dumpedValues } from './dumps';
import { namedValues } from './named-values';
import { shapes } from './shapes';
import { urlPasswords } from './urls';
import { MASK, type Finder } from './values';

const FINDERS: readonly Finder[] = [
  ...shapes,
  ...urlPasswords,
  ...dumpedValues,
  commandArguments,
  namedValues,
];
const ANY_HINT = new RegExp([...new Set(FINDERS.map(({ hint }) => hint.source))].join('|'), 'i');

/** Takes time linear in the text's length. Give it the whole text: a part may lack what gives a credential away. */
export function maskCredentials(text: string): string {
  if (!ANY_HINT.test(text)) return text;
  const spans = FINDERS.flatMap(({ hint, find }) => (hint.test(text) ? [...find(text)] : []));
  let [masked, copiedTo] = ['', -1];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= start) continue;
    if (start > copiedTo) masked += text.slice(Math.max(0, copiedTo), start) + MASK;
    copiedTo = Math.max(copiedTo, end);
  }
  return masked + text.slice(Math.max(0, copiedTo));
}
