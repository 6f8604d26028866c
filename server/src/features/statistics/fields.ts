// What records can be counted by, and chosen by: a name, and each record's value for it.
import { messageTemplateOf } from '../../facts/message-template';
import { requests, type RequestFact } from '../../facts/requests';
import { parseStructured, valueOf } from '../../facts/syntax/structured';
import { traces } from '../../facts/traces';
import type { LogModel } from '../../model/log-model';
import { effectiveLevelOf } from '../../rules/matching/symptoms';
import type { LogRecord } from '../../scan/record';
import { maskCredentials } from '../../text/credentials';
import { detach, excerpt } from '../../text/safe-text';
import { componentOf, minuteOf, phaseOf } from './model-fields';

/** A value is one short line without credentials, or null where the record has none. */
export type FieldReader =
  | { readonly needsModel: false; readonly read: (record: LogRecord) => string | null }
  | { readonly needsModel: true; readonly read: (record: LogRecord, model: LogModel) => string | null };

type Read = (record: LogRecord) => string | undefined;

export const MAX_VALUE_LENGTH = 300;
/** Enough to judge a credential that the shown ends of a value cut through. */
export const MAX_MASKED_LENGTH = 20_000;
const MAX_REMEMBERED = 4096;

const CLIENT_IP = 'clientIP';

const MODEL_FIELDS = new Map([
  ['component', componentOf],
  ['phase', phaseOf],
  ['minute', minuteOf],
]);

const RECORD_FIELDS = new Map<string, Read>([
  ['level', (record) => (isLevelled(record) ? effectiveLevelOf(record) : undefined)],
  ['source', ({ source }) => source],
  ['template', messageTemplateOf],
]);

export const REQUEST_FIELDS = [
  'client',
  'verb',
  'resource',
  'apiGroup',
  'namespace',
  'status',
  'priority',
] as const satisfies readonly (keyof RequestFact)[];

/** Every log has these. */
export const COMMON_FIELDS: readonly string[] = [...RECORD_FIELDS.keys(), ...MODEL_FIELDS.keys()];

/** Any other name is a key of structured records. */
export function fieldReader(name: string): FieldReader {
  const fromModel = MODEL_FIELDS.get(name);
  const show = showingAs(name);
  if (fromModel) return { needsModel: true, read: (record, model) => show(fromModel(record, model)) };
  const read =
    RECORD_FIELDS.get(name) ??
    requestField(name) ??
    (name === CLIENT_IP ? clientIpOf : structuredField(name));
  return { needsModel: false, read: (record) => show(read(record)) };
}

/** The fields that a record has besides the common ones. */
export function ownFieldsOf(record: LogRecord): string[] {
  const keys = parseStructured(record.message)?.pairs.map(({ key }) => key) ?? [];
  const ofRequest = REQUEST_FIELDS.filter((name) => requestField(name)?.(record) !== undefined);
  return [...ofRequest, ...(keys.includes('srcIP') ? [CLIENT_IP] : []), ...keys];
}

/** A request's latency, or a trace's length. */
export function durationMsOf(record: LogRecord): number | undefined {
  return requests.extract(record)?.latencyMs ?? traces.extract(record)?.totalMs;
}

function isLevelled({ kind }: LogRecord): boolean {
  return kind !== 'text' && kind !== 'section';
}

/** Other records may have a key of the same name, and a slow request's trace names its client and resource too. */
function requestField(name: string): Read | undefined {
  const field = REQUEST_FIELDS.find((candidate) => candidate === name);
  if (!field) return undefined;
  const readKey = structuredField(name);
  return (record) => {
    const request = requests.extract(record);
    if (request) return request[field]?.toString();
    const trace = field === 'client' || field === 'resource' ? traces.extract(record) : undefined;
    return trace?.role === 'request' ? trace[field as 'client' | 'resource'] : readKey(record);
  };
}

/** `srcIP` has the port too, which is new for each connection. */
function clientIpOf(record: LogRecord): string | undefined {
  return structuredField('srcIP')(record)?.replace(/:\d+$/, '');
}

function structuredField(key: string): Read {
  return ({ message }) =>
    message.includes(key) ? valueOf(parseStructured(message)?.pairs ?? [], key) : undefined;
}

/** A value is masked beside its name, since `password` gives away what `hunter2` does not. */
function showingAs(name: string): (value: string | undefined) => string | null {
  const shown = new Map<string, string>();
  const opening = `${name}="`;
  return (value) => {
    if (!value) return null;
    let text = shown.get(value);
    if (text !== undefined) return text;
    const masked = maskCredentials(`${opening}${value.slice(0, MAX_MASKED_LENGTH)}"`);
    text = excerpt(masked.slice(opening.length).replace(/"$/, ''), MAX_VALUE_LENGTH);
    if (shown.size >= MAX_REMEMBERED) shown.clear();
    if (value.length <= MAX_VALUE_LENGTH) shown.set(detach(value), text);
    return text;
  };
}
