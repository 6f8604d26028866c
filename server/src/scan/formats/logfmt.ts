// Logrus, go-kit and Go's slog.
import { unescapeGoString } from '../../text/go-strings';
import type { JsonObject } from '../json-record';
import { entryOf } from './fields';
import type { Format } from './format';

const OPENING = /^(?:time|ts|t|timestamp|level|lvl|severity|logger|caller)=/;
const FIELD = / {0,4}([^\s="]{1,100})=(?:"([^"\\]*(?:\\.[^"\\]*)*)"?|(\S*))/y;
const MAX_FIELDS = 200;

export const logfmt: Format = {
  // Reports have always called it so.
  name: 'logrus',
  read(line) {
    if (!OPENING.test(line)) return undefined;
    const fields: JsonObject = {};
    FIELD.lastIndex = 0;
    for (let count = 0, field; count < MAX_FIELDS && (field = FIELD.exec(line)); count += 1) {
      const [, key = '', escaped, bare] = field;
      fields[key] = bare ?? unescapeGoString(escaped ?? '');
    }
    if (!('message' in fields)) fields.msg ??= '';
    return entryOf('logrus', fields);
  },
  samples: [
    {
      lines: ['time="2025-03-14T09:26:53.589Z" level=error msg="PullImage \\"a\\" failed" error="not found"'],
      level: 'error',
      time: '2025-03-14 09:26:53.589 +00:00',
      says: 'PullImage "a" failed: not found',
    },
    {
      lines: ['logger=settings t=2025-03-14T09:26:53.589+01:00 level=warn msg=deprecated'],
      level: 'warning',
      time: '2025-03-14 09:26:53.589 +01:00',
      says: 'deprecated',
    },
    { lines: ['level=fatal msg="no config"'], level: 'fatal', says: 'no config' },
  ],
};
