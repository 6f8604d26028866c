import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../../server/src/features/report/report';
import { commandLines, wrap } from '../../../server/src/features/text-layout';
import { readBundle } from '../../../server/src/model/read-bundle';
import { modelOf } from '../../support/analyse.mjs';
import { modelOfFiles } from '../../support/bundles.mjs';
import { error, fixture, log, ROOT, SAMPLE, service, times } from '../../support/logs.mjs';
import { FAILED, HEALTHY } from '../../support/runs.mjs';

const render = (model, options) =>
  renderReport(model, { format: 'text', name: 'run', showCommand: 'kube-klog show run', ...options });

async function sample() {
  const { model, dispose } = await readBundle([join(ROOT, 'samples/failed-deployment.tar.gz')]);
  dispose();
  return model;
}

test.each([
  ['failed-deployment.txt', sample, 'text'],
  ['failed-deployment.markdown.txt', sample, 'markdown'],
  ['healthy.txt', () => modelOfFiles(HEALTHY), 'text'],
])('%s', async (name, read, format) => {
  await expect(render(await read(), { format })).toMatchFileSnapshot(`../../fixtures/reports/${name}`);
});

test("the README's example is the sample's report", async () => {
  const report = render(await sample(), { showCommand: 'kube-klog show samples/failed-deployment.tar.gz' });
  expect(readFileSync(join(ROOT, 'README.md'), 'utf8')).toContain(report);
});

describe('a report fits on a screen', () => {
  const word = (index) => 'abcdefghijklmnopqrstuvwxyz'[index % 26].repeat(1 + index * 7);
  const unruly = (message) => () =>
    modelOf(log([0, 5].map((at) => times(60, (index) => error(at, message(index), `a${index}.go:1`)))));

  test.each([
    ['a healthy run', () => modelOfFiles(HEALTHY), 15],
    ['one fault', () => modelOfFiles(FAILED), 30],
    ['the sample deployment', sample, 30],
    ['a log with many faults', () => modelOf(SAMPLE), 30],
    ['a kubelet', () => modelOf(fixture('kubelet-scripted.log')), 30],
    ['words longer than a line', unruly((index) => `failed: ${word(index + 20)}`), 30],
    ['long messages', unruly((index) => times(80, (at) => word((at + index) % 3)).join(' ')), 30],
  ])('%s', async (_, read, maxLines) => {
    const lines = render(await read())
      .trimEnd()
      .split('\n');
    expect(lines.length).toBeGreaterThan(2);
    expect(lines.length).toBeLessThanOrEqual(maxLines);
    expect(lines.filter(({ length }) => length > 110)).toEqual([]);
  });
});

test('only a run that is failing has a cause', () => {
  expect(render(modelOf(SAMPLE))).toMatch(/^Problems: /);
  expect(render(modelOf(SAMPLE))).not.toMatch(/\bcause\b/i);
});

test('--all gives every finding, and each install one length, or none if the log ends as it begins', () => {
  const model = modelOf(SAMPLE);
  expect(render(model, { all: true }).match(/^F\d+/gm)).toHaveLength(model.findings.length);
  const lines = [service(0, 'a/ink'), service(0.3, 'b/pen'), service(2, 'b/pen-api'), service(156, 'c/nib')];
  expect(render(modelOf(log(lines)), { all: true })).toMatch(
    /300 ms {2}ink.*\n.* 2 min 36 s {2}pen.*\n.* unfinished {2}nib/,
  );
});

test('text wraps between words, and what does not fit gives way to an ellipsis', () => {
  expect(wrap('one two three four five six seven eight nine ten', 20, 2)).toEqual([
    'one two three four',
    'five six seven…',
  ]);
});

test('a long command moves left, and then breaks as a shell would have it', () => {
  expect(commandLines('kubectl get pods -n shop', 10, 30)).toEqual(['    $ kubectl get pods -n shop']);
  expect(commandLines('kubectl get pods -n shop -l app=web -o wide', 2, 30)).toEqual([
    '  $ kubectl get pods -n shop \\',
    '    -l app=web -o wide',
  ]);
});
