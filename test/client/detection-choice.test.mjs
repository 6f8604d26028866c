import { expect, test } from 'vitest';
import { decide, DETECTED_LENGTH, mayAddRecord } from '../../client/src/detection/detection-choice';

const LOG = {
  name: 'a.txt',
  languageId: 'plaintext',
  scheme: 'file',
  isDetectionOn: true,
  associations: [],
  looksLikeKlog: () => true,
};
const NAMED = { name: 'kubelet-cp-1.log', languageId: 'log' };
const never = () => false;
const atItsEnd = (part) => part === 'end';

test.each([
  ['plain text', {}, 'recognise'],
  ['a log', { languageId: 'log' }, 'recognise'],
  ['other text', { looksLikeKlog: never }, 'leave'],
  ['text that only ends in records', { looksLikeKlog: atItsEnd }, 'leave'],
  ['an empty file', { isEmpty: true, looksLikeKlog: never }, 'leave'],
  ['another language', { languageId: 'markdown' }, 'leave'],
  ['an output channel', { scheme: 'output' }, 'leave'],
  ['a language that was picked', { isSettled: true }, 'leave'],
  ['detection turned off', { isDetectionOn: false }, 'leave'],
  ['JSON', { languageId: 'json' }, 'offer'],
  ['JSON lines', { languageId: 'jsonl' }, 'offer'],
  ['other JSON', { languageId: 'json', looksLikeKlog: never }, 'leave'],
  ['every .log associated with Log', { languageId: 'log', associations: ['*.log'] }, 'recognise'],
  ['every .log associated with Plain Text', { associations: ['**/*.log'] }, 'offer'],
  [
    'an association for particular files',
    { languageId: 'log', associations: ['*.log', 'build-*.log'] },
    'leave',
  ],
  ["a component's name on other text", { ...NAMED, looksLikeKlog: never }, 'leave'],
  ["a component's name on an empty file", { ...NAMED, isEmpty: true, looksLikeKlog: never }, 'recognise'],
  ["a component's name, and records late", { ...NAMED, looksLikeKlog: atItsEnd }, 'recognise'],
  ["a component's name with detection off", { ...NAMED, isDetectionOn: false }, 'recognise'],
])('%s', (_, differences, expected) => {
  expect(decide({ ...LOG, ...differences })).toBe(expected);
});

test('only a long insertion near the start is worth another look', () => {
  const text = 'I0314 09:00:00.000000 1 a.go:1] a';
  expect(mayAddRecord({ text, rangeOffset: 0 })).toBe(true);
  expect(mayAddRecord({ text: 'I', rangeOffset: 0 })).toBe(false);
  expect(mayAddRecord({ text, rangeOffset: DETECTED_LENGTH })).toBe(false);
});
