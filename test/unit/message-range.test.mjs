import { expect, test } from 'vitest';
import { messageRange } from '../../server/src/features/editor/message-range';
import { error } from '../support/logs.mjs';

function marked(record, reason) {
  const { start, end } = messageRange(record, { line: 7, character: 3 }, reason);
  return `>> ${record}`.split('\n')[start.line - 7].slice(start.character, end.character);
}

test.each([
  [error(0, 'no disk'), 'no disk'],
  ['{"level":"warn","ts":"2025-03-14T09:00:00Z","msg":"slow"}', 'slow"}'],
  ['time="2025-03-14T09:00:00Z" level=error msg="no disk"', 'no disk"'],
  ['2025-03-14 09:00:00.123 ERROR no disk\n  at main', 'ERROR no disk'],
  ['  panic: no disk', 'panic: no disk'],
])('the message of %s', (record, message) => {
  expect(marked(record)).toBe(message);
});

test('a reason on a later line is found however it is escaped', () => {
  expect(marked('{\n  "message": "pull \\"web:2\\": not found"\n}', '"web:2": not found')).toBe(
    'web:2\\": not found',
  );
  expect(marked(error(0, 'cannot write: no disk'), 'no disk')).toBe('cannot write: no disk');
});
