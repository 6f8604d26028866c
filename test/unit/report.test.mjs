import { expect, test } from 'vitest';
import { escapeMarkdown, toPlainText } from '../../server/src/features/markdown';
import { reportContent } from '../../server/src/features/report/content';
import { modelOf } from '../support/analyse.mjs';
import { flatten } from '../support/forms.mjs';
import { error, failedClosed, info, log, service, times } from '../support/logs.mjs';

test('a finding that comes again and again is listed once, and leaves room for the others', () => {
  const episodes = times(60, (index) => error(index * 600, 'etcdserver: request timed out'));
  const { findings, findingsFootnote } = reportContent(
    modelOf(log(episodes, error(36_000, 'rare', 'b.go:1'))),
  );
  expect(findings.map(({ title }) => title)).toEqual(['rare', 'etcd did not answer in time']);
  expect(findings[1].message).toMatch(/\. Also 59 more times, at lines 2, 3, 4 and others\.$/);
  expect(findingsFootnote).toBeUndefined();
});

test('an install has one length, or none if the log ends as it begins', () => {
  const lines = [service(0, 'a/ink'), service(0.3, 'b/pen'), service(2, 'b/pen-api'), service(156, 'c/nib')];
  const { rows } = reportContent(modelOf(log(lines))).tables.find(({ title }) => title === 'Phases');
  expect(rows.map((row) => row.slice(2))).toEqual([
    ['300 ms', 'ink', ''],
    ['2 min 36 s', 'pen', ''],
    ['unfinished', 'nib', ''],
  ]);
});

test('errors that do not fit are called errors', () => {
  const { findingsFootnote } = reportContent(
    modelOf(log([0, 5].map((at) => times(45, (index) => error(at, 'failed', `a${index}.go:1`))))),
  );
  expect(findingsFootnote).toBe('5 more errors not shown.');
});

test('in a flattened log a line comes with its column', () => {
  const text = flatten(
    log(
      times(3, () => info(0, 'x')),
      failedClosed(1),
      failedClosed(900),
    ),
  );
  const { summary, findings } = reportContent(modelOf(text));
  expect(summary.join(' ')).toContain(`(line 1, column ${text.indexOf('W0314') + 1})`);
  expect(findings[0].message).toContain(`last on line 1, column ${text.lastIndexOf('W0314') + 1}.`);
});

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
