// The keys under which structured loggers write a record's level, time, message and error.
import type { Level } from '../header';
import { formatPairs, isJsonObject, type JsonObject } from '../json-record';
import { innermostErrorIn } from '../stacks/innermost-error';
import { readStamp } from '../time/stamp';
import { levelNamed, type Continues, type Entry } from './entry';

const LEVEL_KEYS = [
  'level',
  'severity',
  'lvl',
  'levelname',
  'log.level',
  '@level',
  '@l',
  'LogLevel',
  'loglevel',
];
const MESSAGE_KEYS = ['msg', 'message', '@message', '@m', '@mt', 'Message', 'event'];
const TIME_KEYS = [
  'ts',
  'time',
  'timestamp',
  '@timestamp',
  '@t',
  't',
  'Timestamp',
  'asctime',
  'timeMillis',
  'instant',
];
const EXCEPTION_KEYS = [
  'exception',
  'Exception',
  '@x',
  'exc_info',
  'stack_trace',
  'error.stack_trace',
  'stack',
  'thrown',
];
const NOT_PAIRS = new Set([
  ...LEVEL_KEYS,
  ...TIME_KEYS,
  ...EXCEPTION_KEYS,
  'caller',
  'stacktrace',
  'errorVerbose',
]);
const NOT_PAIRS_BY_MESSAGE_KEY = new Map(MESSAGE_KEYS.map((key) => [key, new Set([...NOT_PAIRS, key])]));
/** Pino's and Bunyan's levels count in tens. */
const NUMBERED_LEVELS: readonly (Level | undefined)[] = [
  undefined,
  'info',
  'info',
  'info',
  'warning',
  'error',
  'fatal',
];
const MAX_SOURCE_LENGTH = 250;
const MAX_CAUSES = 10;

/** Undefined unless the fields hold a level, and a message or an error. */
export function entryOf(form: string, given: JsonObject, continues: Continues = 'never'): Entry | undefined {
  const fields = withInnerRecord(given);
  const level = levelOf(firstOf(fields, LEVEL_KEYS));
  if (!level) return undefined;
  const messageKey = MESSAGE_KEYS.find((key) => typeof fields[key] === 'string');
  const own = withPlainError(fields);
  if (!messageKey && typeof (own.err ?? own.error) !== 'string') return undefined;
  const { caller } = fields;
  const source = typeof caller === 'string' && caller.length <= MAX_SOURCE_LENGTH ? caller : '';
  // The API server repeats in klog whatever its etcd client says.
  if (fields.logger === 'etcd-client' || source.includes('retry_interceptor.go')) return undefined;
  return {
    form,
    level,
    stamp: readStamp(timeOf(firstOf(fields, TIME_KEYS))),
    source,
    text: messageKey ? (fields[messageKey] as string) : '',
    pairs: formatPairs(own, NOT_PAIRS_BY_MESSAGE_KEY.get(messageKey ?? '') ?? NOT_PAIRS),
    continues,
  };
}

function firstOf(fields: JsonObject, keys: readonly string[]): unknown {
  return fields[keys.find((key) => fields[key] !== undefined) ?? ''];
}

function levelOf(value: unknown): Level | undefined {
  if (typeof value === 'number') return NUMBERED_LEVELS[value / 10];
  return typeof value === 'string' ? levelNamed(value) : undefined;
}

/** Log4j 2 gives seconds and nanoseconds apart. */
function timeOf(value: unknown): unknown {
  return isJsonObject(value) ? Number(value.epochSecond) + Number(value.nanoOfSecond) / 1e9 : value;
}

/** An exception, as an object or as a stack, becomes the error that a Go program would have logged. */
function withPlainError(fields: JsonObject): JsonObject {
  const key = 'error' in fields ? 'error' : 'err';
  const error =
    typeof fields[key] === 'string' ? undefined : describe(fields[key] ?? firstOf(fields, EXCEPTION_KEYS));
  return error ? { ...fields, [key]: error } : fields;
}

function describe(exception: unknown, depth = 0): string | undefined {
  if (typeof exception === 'string') return innermostErrorIn(exception.split('\n'));
  if (!isJsonObject(exception) || depth > MAX_CAUSES) return undefined;
  const { cause, message, details } = exception;
  return describe(cause, depth + 1) ?? [message, details].find((text) => typeof text === 'string');
}

/** Rust's tracing nests its message, CloudNativePG nests PostgreSQL's record, and KubeVirt calls an error its reason. */
function withInnerRecord(outer: JsonObject): JsonObject {
  const { fields, record, reason, level } = outer;
  if (isJsonObject(fields) && typeof fields.message === 'string') return { ...fields, ...outer };
  if (
    isJsonObject(record) &&
    typeof record.error_severity === 'string' &&
    typeof record.message === 'string'
  ) {
    const isError = /^(?:ERROR|FATAL|PANIC)$/.test(record.error_severity);
    return { ...outer, msg: record.message, level: isError ? 'error' : level };
  }
  const isError = level === 'error' && typeof reason === 'string' && reason.includes(' ');
  return isError && !(outer.err ?? outer.error) ? { ...outer, err: reason } : outer;
}
