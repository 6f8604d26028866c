// Structures that programs print whole, and whose values are secret whatever their names.
import { byPattern, QUOTE, type Finder, type Span } from './values';

const KIND_SECRET = new RegExp(`\\bkind${QUOTE}?: ?u?${QUOTE}?Secret\\b|\\bSecret\\{`, 'i');
/** As JSON, Python and Go print it, and as a block of YAML. */
const SECRET_DATA = [
  new RegExp(
    `\\b(?:string_?)?data${QUOTE}?: ?(?:map\\[string\\][\\w[\\]]{1,12})?\\{((?:[^{}]|\\{[^{}]{0,4096}\\})+)`,
    'dgi',
  ),
  /\b(?:stringD|d)ata:map\[((?:[^[\]]|\[[^[\]]{0,4096}\])+)/dg,
  /(?<=(?:^|\n)(?<indent>[ \t]{0,40}))(?:stringD|d)ata:\r?\n\k<indent> +(?<data>.*(?:\r?\n\k<indent> .*)*)/dg,
  /\\n(?:stringD|d)ata:\\+n +((?:[^\\\n]|\\+[^n\\]|\\+n )*)/dg,
];

const COOKIES = new RegExp(
  `(?:\\bcookies?${QUOTE}?(?: ?[:=]>?|,) ?(?:\\[|\\[\\]string\\{)?| -b |--cookie )[ub]?${QUOTE}?((?:[\\w.-]{1,64}=(?:${QUOTE}[^\\s;"\\\\]*${QUOTE}|[^\\s;"'\\\\\\]]*)(?:; ?)?)+)`,
  'dgi',
);
const COOKIE = /([\w.-]+)=\\*"?([^\s;"\\]*)/dg;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite)$/i;

export const dumpedValues: readonly Finder[] = [
  { hint: /secret/i, find: secretData },
  byPattern(/StringData/, /StringData:map\[string\]string\{([^}]+)/),
  byPattern(/stringData/, new RegExp(`stringData${QUOTE}: ?\\{([^}]+)`)),
  // The kubelet prints a container that it cannot start, with its whole environment.
  byPattern(
    /ValueFrom/,
    /\bName:[\w.-]{1,253}[, ]Value:(?![, ]ValueFrom:)((?:(?!Name:[\w.-]{1,253}[, ]Value:)[^]){1,16384}?)(?=[, ]ValueFrom:)/,
  ),
  { hint: /cookie| -b /i, find: cookies },
];

function* secretData(text: string): Iterable<Span> {
  if (!KIND_SECRET.test(text)) return;
  for (const pattern of SECRET_DATA)
    for (const { indices } of text.matchAll(pattern)) {
      const [start = 0, end = 0] = indices?.groups?.data ?? indices?.[1] ?? [];
      yield { start, end };
    }
}

function* cookies(text: string): Iterable<Span> {
  for (const header of text.matchAll(COOKIES)) {
    const [offset = 0] = header.indices?.[1] ?? [];
    for (const cookie of (header[1] ?? '').matchAll(COOKIE)) {
      const [start = 0, end = 0] = cookie.indices?.[2] ?? [];
      if (!COOKIE_ATTRIBUTE.test(cookie[1] ?? '')) yield { start: offset + start, end: offset + end };
    }
  }
}
