// Exports and container runtimes that hold each line inside a field.
import { excerpt } from '../../text/safe-text';
import { formatHeader, HEADER_PATTERN } from '../header';
import { isJsonObject, levelLetterOf, type JsonObject } from '../json-record';

export interface JsonEntry {
  readonly text: string;
  /** The key of the field that held it. */
  readonly key: string;
  readonly stream: string;
  readonly channel: string;
  readonly time: string;
  /** Docker cuts long lines, and ends only the last piece with a line feed. */
  readonly isPartial: boolean;
}

type Field = readonly [key: string, value: string];

const LINE_KEY = /^@?(?:log(?:_s)?|line|message|msg|textPayload|content|body|_raw)$/i;
/** In the order in which they stand in a stream's name, whatever their order in the entry. */
const NAME_KEYS = [
  /^@?log_?stream(?:_?name)?$/i,
  /^_?host(?:name)?$/i,
  /^pod(?:_?name|_s)?$/i,
  /^container(?:_?name)?$/i,
  /^(?:component(?:_name)?|category)$/i,
];
const TIME_KEY = /time|date|^ts$/i;
/** The journal's monotonic clock, and the time at which a collector got the entry. */
const OTHER_TIME_KEY = /monotonic|receive|ingest/i;
const HOLDS_KLOG = new RegExp(String.raw`^(?:${HEADER_PATTERN}|Trace\[\d+\]: |\{"ts":\d)`);
const MENTIONS_KLOG = new RegExp(HEADER_PATTERN);
const OPENS_LIKE_LOGRUS = /^(?:time="|\{"level":)/;
const DOCKER_KEYS = new Set(['log', 'stream', 'time', 'attrs']);
const MAX_DEPTH = 3;

/**
 * `knownKey` is where earlier entries held their lines. Until a file is known to be an export, an object with
 * a `message` is just some other program's JSON.
 */
export function readJsonEntry(given: JsonObject, knownKey: string | undefined): JsonEntry | undefined {
  // A Kubernetes object may quote a container's last output.
  if ('metadata' in given || 'lastState' in given) return undefined;
  // CloudWatch's query results give each column an object of its own.
  const object = typeof given.field === 'string' ? { [given.field]: given.value } : given;
  const fields = fieldsOf(object, MAX_DEPTH);
  const isFromRuntime = 'log' in object && 'stream' in object;
  const holdsLine = ([key, value]: Field): boolean =>
    LINE_KEY.test(key) &&
    (knownKey !== undefined || isFromRuntime || MENTIONS_KLOG.test(value) || OPENS_LIKE_LOGRUS.test(value));
  const isOwnLog = 'level' in object && 'ts' in object;
  const field =
    fields.find(([, value]) => holdsKlog(value)) ??
    withHeaderRestored(object) ??
    (isOwnLog ? undefined : (fields.find(([key]) => key === knownKey) ?? fields.find(holdsLine)));
  if (!field) return undefined;

  const [key, text] = field;
  const isDocker = isFromRuntime && Object.keys(object).every((name) => DOCKER_KEYS.has(name));
  return {
    text: text.replace(/\r?\n$/, ''),
    key,
    stream: isDocker ? '' : streamOf(fields),
    channel: object.stream === 'stdout' ? 'stdout' : '',
    time: fields.find(([name]) => TIME_KEY.test(name) && !OTHER_TIME_KEY.test(name))?.[1] ?? '',
    isPartial: object.logtag === 'P' || (isDocker && !text.endsWith('\n')),
  };
}

export function holdsKlog(text: string): boolean {
  return HOLDS_KLOG.test(text);
}

/** The objects of a document that holds many entries, such as `[{…}, {…}]` or `{"events": [{…}]}`. */
export function entryObjectsOf(value: unknown, depth = MAX_DEPTH): JsonObject[] {
  if (depth < 0) return [];
  if (Array.isArray(value))
    return value.flatMap((item: unknown) =>
      isJsonObject(item) && !holdsList(item) ? [item] : entryObjectsOf(item, depth - 1),
    );
  return isJsonObject(value) ? Object.values(value).flatMap((inner) => entryObjectsOf(inner, depth - 1)) : [];
}

function holdsList(object: JsonObject): boolean {
  return Object.values(object).some((value) => Array.isArray(value) && value.some(isJsonObject));
}

function fieldsOf(object: JsonObject, depth: number): Field[] {
  const fields: Field[] = [];
  for (const [key, value] of Object.entries(object)) {
    if (typeof value === 'string' || typeof value === 'number') fields.push([key, String(value)]);
    else if (Array.isArray(value)) fields.push([key, textOfList(key, value)]);
    else if (depth > 1 && isJsonObject(value))
      for (const field of fieldsOf(value, depth - 1)) fields.push(field);
  }
  return fields;
}

/** The journal gives a message with control characters as bytes. Ansible gives a command's output as lines. */
function textOfList(key: string, list: readonly unknown[]): string {
  if (key === 'MESSAGE' && list.every((item) => typeof item === 'number'))
    return Buffer.from(list).toString();
  return list.every((item) => typeof item === 'string') ? list.join('\n') : '';
}

function streamOf(fields: readonly Field[]): string {
  const valueOf = (pattern: RegExp): string => fields.find(([key]) => pattern.test(key))?.[1] ?? '';
  const pid = valueOf(/^_PID$/i);
  const unit = pid && `${valueOf(/^SYSLOG_IDENTIFIER$/i)}[${pid}]`;
  return excerpt([...NAME_KEYS.map(valueOf), unit].filter(Boolean).join(' '), 160);
}

/** Google's collector takes klog's header apart, and stores its parts as fields. */
function withHeaderRestored({
  jsonPayload,
  sourceLocation,
  severity,
  timestamp,
}: JsonObject): Field | undefined {
  if (!isJsonObject(jsonPayload) || !isJsonObject(sourceLocation)) return undefined;
  const { message, pid } = jsonPayload;
  const source = `${String(sourceLocation.file)}:${String(sourceLocation.line)}`;
  const [, seconds = '', fraction = ''] = /^(.+?)(\.\d+)?Z$/.exec(String(timestamp)) ?? [];
  const epochMs = Date.parse(`${seconds}Z`) + Number(fraction || 0) * 1000;
  if (typeof message !== 'string' || !(epochMs >= 0)) return undefined;
  const header = formatHeader(levelLetterOf(String(severity)), epochMs, Number(pid) || 0, source);
  return ['message', `${header.charAt(0)}${header.slice('I2025'.length)} ${message}`];
}
