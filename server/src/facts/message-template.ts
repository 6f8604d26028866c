// What a record says, without what changes between runs. Saved baselines hold these, so a change here ages them.
import QuickLRU from 'quick-lru';
import type { LogRecord } from '../scan/record';
import { maskCredentials } from '../text/credentials';
import { detach, excerpt } from '../text/safe-text';
import { findClosingQuote } from '../text/go-strings';
import { readMessage } from './syntax/message';

const MAX_TEXT_LENGTH = 2000;
const MAX_TEMPLATE_LENGTH = 240;
const TRACE = /^Trace\[\d+\]: "([^"\n]{0,200})"/;
const ERROR_FIELD = / "?(?:err|error|panic)"?=/;

/** In order, with what takes each one's place. */
const VALUES: readonly (readonly [RegExp, string])[] = [
  // An object's dump.
  [/[&*]?(?<![\w.])[\w.]*\{(?:.*\}|.*)/, '{#}'],
  [/(?<!\\)\\+(?=")/g, ''],
  // A quotation with spaces in it is more often an inner error than a name.
  [/(?<!\w)(?:"[^"\s]*"|'[^'\s]*')/g, '#'],
  [/=(?:"[^"]*"|[^\s"]*[^\s",:;)\]])/g, '=#'],
  [/(?:map)?\[(?:[^[\]:]|:(?! ))*\]/g, '[#]'],
  [/\b[a-z]{2,10}:\/\/\S*[^\s",:;.)]/g, '#'],
  [
    /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d+ )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) +\d+/g,
    '#',
  ],
];
const WORD = /\*?[\w#@%+/\\µ-]+(?:(?:\.|::?)[\w#@%+/\\µ-]+)*/g;
const TERM = /^(?:x509|i\/o|k8s|s3|ext4|https|http2|ipv[46]|ip6tables|base64|sha256|utf-?8|--[a-z-]+)$/i;
/** A number, path, address or host, a name of many parts, a generated suffix, or an id that has no digit. */
const NAME = /[\d#@%/\\.:]|-\w+-|-[b-df-hj-np-tvwxz]{5,}$|^[a-f]{7,}$|\w{41}/;
const MASKS_IN_A_ROW = /#(?:[ ,;>]*#)+/g;

const templates = new QuickLRU<string, string>({ maxSize: 2048 });

/** `Failed to pull image: dial tcp #: connect: connection refused`. Of a structured record's fields, only the error counts. */
export function messageTemplateOf({ message }: Pick<LogRecord, 'message'>): string {
  return templateOf(wordsOf(message));
}

/** The first line with its names, numbers, ids and addresses masked, so that repeats compare equal. */
export function templateOf(whole: string): string {
  const lineEnd = whole.indexOf('\n');
  const text = whole.slice(0, Math.min(lineEnd < 0 ? Infinity : lineEnd, MAX_TEXT_LENGTH));
  let template = templates.get(text);
  if (template === undefined) templates.set(detach(text), (template = maskValues(text)));
  return template;
}

function maskValues(text: string): string {
  const masked = VALUES.reduce((rest, [value, mask]) => rest.replace(value, mask), maskCredentials(text))
    .replace(WORD, (word, offset: number, whole: string) =>
      NAME.test(word) && !TERM.test(word) && !isStatusCode(word, offset, whole) ? '#' : word,
    )
    .replace(MASKS_IN_A_ROW, '#');
  return excerpt(masked, MAX_TEMPLATE_LENGTH);
}

function wordsOf(message: string): string {
  const trace = TRACE.exec(message);
  if (trace) return `Trace: ${trace[1]}`;
  // Most records have no error, and their fields need not be parsed.
  const close = message.startsWith('"') && !ERROR_FIELD.test(message) ? findClosingQuote(message, 0) : -1;
  return close > 0 && message[close + 1] !== '=' ? message.slice(1, close) : readMessage(message).text;
}

/** A 404 and a 500 are different errors, as are two exit codes. */
function isStatusCode(word: string, offset: number, text: string): boolean {
  return (
    /^\d{1,3}[:.]?$/.test(word) && /(?:status|code):? $/i.test(text.slice(Math.max(0, offset - 8), offset))
  );
}
