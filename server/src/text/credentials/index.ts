// Finds credentials by their shape, by the name that they are given under, or by their place in a command or a dump.
import { commandArguments } from './commands';
import { dumpedValues } from './dumps';
import { unescapePunctuation } from './escapes';
import { namedValues } from './named-values';
import { shapes } from './shapes';
import { urlPasswords } from './urls';
import { MASK, type Finder, type Span } from './values';

const FINDERS: readonly Finder[] = [
  ...shapes,
  ...urlPasswords,
  ...dumpedValues,
  commandArguments,
  namedValues,
];
const ANY_HINT = new RegExp([...new Set(FINDERS.map(({ hint }) => hint.source))].join('|'), 'i');

/** Takes time linear in the text's length. Give it the whole text: a part may lack what gives a credential away. */
export function maskCredentials(written: string): string {
  return maskCredentialsAfter('', written);
}

/** What stands `before` is only read, and is not returned. */
export function maskCredentialsAfter(before: string, own: string): string {
  const written = before + own;
  if (!ANY_HINT.test(written)) return own;
  const { text, writtenOffsetOf } = unescapePunctuation(written);
  const spans = FINDERS.flatMap(({ hint, find }) => (hint.test(text) ? [...find(text)] : []));
  let [masked, copiedTo] = ['', before.length];
  for (const { start, end } of joined(spans)) {
    if (writtenOffsetOf(end) <= before.length) continue;
    masked += written.slice(copiedTo, writtenOffsetOf(start)) + MASK;
    copiedTo = writtenOffsetOf(end);
  }
  return masked + written.slice(copiedTo);
}

/** In order, with those that touch made one. */
function joined(spans: readonly Span[]): Span[] {
  const result: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) result.push({ start, end });
  }
  return result;
}
