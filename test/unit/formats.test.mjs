import { describe, expect, test } from 'vitest';
import { readMessage } from '../../server/src/facts/syntax/message';
import { FORMATS } from '../../server/src/scan/formats';
import { JSON_SAMPLES } from '../../server/src/scan/formats/json-lines';
import { scanRecords } from '../../server/src/scan/scanner';
import { formatTimeOfDay, MINUTE_MS } from '../../server/src/text/time';
import { WRAPPERS } from '../support/forms.mjs';
import { error, info, log } from '../support/logs.mjs';

const two = (number) => String(Math.floor(number)).padStart(2, '0');
const saysOf = ({ message }) => readMessage(message).text;
const extents = (...lines) => scanRecords(log(lines)).map(({ line, endLine }) => `${line}-${endLine}`);

function timeOf({ day, timeOfDayMs }) {
  if (!day) return undefined;
  const minutes = day.zoneMs / MINUTE_MS;
  const zone = day.zoneMs === undefined ? '' : ` +${two(minutes / 60)}:${two(minutes % 60)}`;
  return `${day.year ? `${day.year}-` : ''}${two(day.month)}-${two(day.dayOfMonth)} ${formatTimeOfDay(timeOfDayMs)}${zone}`;
}

describe.each([...FORMATS, { samples: JSON_SAMPLES }])('$name', ({ name, samples }) => {
  test.each(samples)('$says', ({ lines, level, time, says }) => {
    const records = scanRecords(log(lines));
    expect(records.map((record) => [record.form, record.level, timeOf(record), saysOf(record)])).toEqual([
      [name ?? records[0].form, level, time, says],
    ]);
  });

  const unwrapped = samples.filter(({ lines }) => !lines[0].includes(' cp-1 '));
  test.each(['CRLF', 'colours', 'CRI', 'Docker', '--timestamps', '--prefix'])(
    'reads the same with %s',
    (wrapper) => {
      const read = ({ lines }) =>
        scanRecords(WRAPPERS[wrapper](log(lines))).map((one) => [one.level, saysOf(one)]);
      expect(unwrapped.map(read)).toEqual(unwrapped.map(({ level, says }) => [[level, says]]));
    },
  );
});

describe('what belongs to a record', () => {
  const TRACEBACK = [
    'Traceback (most recent call last):',
    '  File "a.py", line 1, in <module>',
    'KeyError: 1',
  ];
  const ACCESS = '10.0.0.7 - - [14/Mar/2025:09:26:53 +0000] "GET / HTTP/1.1" 200 12';

  test('an access line is not the tail of the record before it', () => {
    expect(extents(error(0, 'reload failed'), ACCESS, ACCESS)).toEqual(['0-0', '1-1', '2-2']);
  });

  test('a traceback is not the tail of an info record, or of another traceback', () => {
    expect(extents('INFO:root:ready', TRACEBACK, TRACEBACK, 'done')).toEqual(['0-0', '1-3', '4-6', '7-7']);
  });

  test('a stack ends at the next plain line', () => {
    expect(extents('Error: no cache', '    at get (/a.js:1:2)', 'served 1 request')).toEqual(['0-1', '2-2']);
  });

  test("a command's error stays in the record that quotes it", () => {
    expect(extents(error(0, 'kubectl failed:'), 'error: no server')).toEqual(['0-1']);
    expect(extents(info(0, 'failed'), 'stderr:', 'level=warn msg=a', 'Error: no such container')).toEqual([
      '0-3',
    ]);
    expect(extents(error(0, 'no API groups'), 'error: no server')).toEqual(['0-0', '1-1']);
  });

  test("a logger's level and name are no host and unit", () => {
    const records = scanRecords(
      log('2025-03-14 09:26:53 ERROR db: gone', '2025/03/14 09:26:54 dial tcp: refused'),
    );
    expect(records.map((record) => [record.stream, saysOf(record)])).toEqual([
      ['', 'db: gone'],
      ['', 'dial tcp: refused'],
    ]);
  });
});
