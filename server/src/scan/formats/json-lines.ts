import { isJsonObject, type JsonObject } from '../json-record';
import type { Entry } from './entry';
import { entryOf } from './fields';
import type { Sample } from './format';

const MONGODB_LEVELS: Readonly<Record<string, string>> = { F: 'fatal', E: 'error', W: 'warning' };

/** One object a line. It is read where wrappers come off, since only its keys tell it from a shipper's entry. */
export function readJsonLine(object: JsonObject): Entry | undefined {
  if (isJsonObject(object.t)) return entryOf('json-lines', withUsualKeys(object, object.t));
  if (!('msg' in object) || typeof object.level !== 'string') return entryOf('json-lines', object);
  return entryOf('ts' in object || 'caller' in object || 'logger' in object ? 'zap' : 'logrus', object);
}

/** MongoDB has a letter for its level, and its fields under `attr`. */
function withUsualKeys(object: JsonObject, { $date }: JsonObject): JsonObject {
  const { s, msg, attr } = object;
  if (typeof s !== 'string') return object;
  return { ...(isJsonObject(attr) && attr), level: MONGODB_LEVELS[s] ?? 'info', time: $date, msg };
}

export const JSON_SAMPLES: readonly Sample[] = [
  {
    lines: [
      '{"t":{"$date":"2025-03-14T09:26:53.589+00:00"},"s":"E","c":"STORAGE","msg":"No lock","attr":{"error":"read-only"}}',
    ],
    level: 'error',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'No lock: read-only',
  },
  {
    lines: [
      '{"level":"warn","ts":"2025-03-14T09:26:53.589Z","caller":"wal/wal.go:805","msg":"slow fdatasync"}',
    ],
    level: 'warning',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'slow fdatasync',
  },
  {
    lines: [
      '{"error":"no route","message":"request error","severity":"error","timestamp":"2025-03-14T09:26:53.589Z"}',
    ],
    level: 'error',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'request error: no route',
  },
  {
    lines: [
      '{"level":50,"time":1741944413589,"err":{"type":"Error","message":"connect ECONNREFUSED"},"msg":"No cache"}',
    ],
    level: 'error',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'No cache: connect ECONNREFUSED',
  },
  {
    lines: [
      '{"instant":{"epochSecond":1741944413,"nanoOfSecond":589000000},"level":"WARN","message":"No ads","thrown":{"message":"outer","cause":{"message":"inner"}}}',
    ],
    level: 'warning',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'No ads: inner',
  },
];
