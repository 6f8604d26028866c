// Tabs separate the time, the level, an optional logger and caller, the message, and optional fields in JSON.
import { isJsonObject, parseJson } from '../json-record';
import { entryOf } from './fields';
import type { Format } from './format';

// The journal prints a tab as spaces, rsyslog as its octal code, and a terminal as the spaces up to its next stop.
const TAB = /\t|#011| {2,}| (?=\{"\w[\w.]{0,60}": )/;
const OPENING = /^\d[\d.:TZe+-]{9,34}(?:\t|#011| {2,8})[A-Za-z][\w()-]{3,9}(?:\t|#011| {2})/;
const CALLER = /^\S+\.(?:go|cc):\d+$/;
const LOGGER = /^\S+$/;

export const zapConsole: Format = {
  name: 'zap',
  read(line) {
    if (!OPENING.test(line)) return undefined;
    const [ts, level, ...columns] = line.split(line.includes('\t') ? '\t' : TAB);
    const start = columns.findIndex((column, index) => index > 0 && column.startsWith('{"'));
    const context = start < 0 ? undefined : parseJson(columns.slice(start).join(' '));
    const fields = isJsonObject(context) ? context : undefined;
    if (fields) columns.length = start;
    const takeIf = (isWanted: (column: string) => boolean): string | undefined =>
      columns.length > 1 && isWanted(columns[0] ?? '') ? columns.shift() : undefined;
    const logger = takeIf((column) => LOGGER.test(column) && !CALLER.test(column));
    const caller = takeIf((column) => CALLER.test(column));
    const msg = columns.join('\t');
    return entryOf('zap', { ...(logger && { logger }), ...fields, ts, level, caller, msg }, 'stack');
  },
  samples: ['\t', '    '].map((tab) => ({
    lines: [
      ['2025-03-14T09:26:53.589Z', 'ERROR', 'setup', 'Sync failed', '{"error": "no route"}'].join(tab),
      'sigs.k8s.io/controller.(*Controller).Start.func2',
      `${tab}/src/controller.go:227`,
    ],
    level: 'error',
    time: '2025-03-14 09:26:53.589 +00:00',
    says: 'Sync failed: no route',
  })),
};
