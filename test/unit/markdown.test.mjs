import { expect, test } from 'vitest';
import { escapeMarkdown, toPlainText } from '../../server/src/features/markdown';

test.each(['2.9 s', '-5 ms', 'pod_workers.go:12', 'a?b=1&c=2', 'C# and go1.2'])(
  '%s needs no escape in Markdown',
  (text) => {
    expect(escapeMarkdown(text)).toBe(text);
  },
);

test.each([
  ['1. a', '1\\. a'],
  ['- a', '\\- a'],
  ['# a #12', '\\# a \\#12'],
  ['_a_ **b** `c`', '\\_a\\_ \\*\\*b\\*\\* \\`c\\`'],
  ['&lt; @ops', '\\&lt; \\@ops'],
])('%s is escaped, and comes back as plain text', (text, escaped) => {
  expect([escapeMarkdown(text), toPlainText(escaped)]).toEqual([escaped, text]);
});
