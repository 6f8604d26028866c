import { expect, test } from 'vitest';
import { asPlainText, withoutIcons } from '../../client/src/workbench/escaping';

test('no link in a message survives', () => {
  expect(asPlainText('[a](command:x) and [b](command:y)')).toBe('[a] (command:x) and [b] (command:y)');
});

test('no icon in a label survives, and the label looks the same', () => {
  const label = withoutIcons('$(error) costs $5 $(bug)');
  expect(label).not.toContain('$(');
  expect(label.replaceAll('\u200b', '')).toBe('$(error) costs $5 $(bug)');
});
