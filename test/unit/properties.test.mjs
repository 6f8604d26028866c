import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { codeLenses, inlayHints } from '../../server/src/features/editor/annotations';
import { recordDiagnostics } from '../../server/src/features/editor/diagnostics';
import { foldingRanges } from '../../server/src/features/editor/folding';
import { hover } from '../../server/src/features/editor/hover';
import { comparePositions } from '../../server/src/features/editor/log-document';
import { outline } from '../../server/src/features/editor/outline';
import { overview } from '../../server/src/features/overview/overview';
import { jsonReport } from '../../server/src/features/report/json';
import { semanticTokens } from '../../server/src/features/editor/semantic-tokens';
import { OpenDocument } from '../../server/src/lsp/logs/open-document';
import { DEFAULT_SETTINGS } from '../../server/src/lsp/setup/settings';
import { Log } from '../../server/src/model/log';
import { scanRecords } from '../../server/src/scan/scanner';
import { documentOf, readingOf, reportOf, findingDiagnostics } from '../support/analyse.mjs';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import { hostileRecord, PIECES, STARTS } from '../support/hostile.mjs';
import {
  error,
  failedClosed,
  failedOpen,
  group,
  info,
  log,
  record,
  SAMPLE,
  service,
  slowGet,
  slowUpdate,
  start,
  warning,
} from '../support/logs.mjs';

fc.configureGlobal({ seed: 20250314, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) });

const EVENTS = [
  (time) => start(time),
  (time) => [0, 0.001, 0.002, 0.003, 0.002].map((offset) => info(time + offset, '"Tick" note="🚀 日本"')),
  (time) => info(time, 'plain text'),
  (time) => warning(time, 'Skipping API a/v1 because it has no resources.'),
  (time) => error(time, '"Sync failed" err="no \\"a\\""'),
  (time) => [error(time, '"Exited" stderr=<'), `\t${error(time - 1, 'inner')}`, ' > code=1'],
  (time) => service(time, 'default/kubernetes'),
  (time) => service(time, 'acme/hook'),
  (time) => group(time, 'wire.io'),
  (time) => failedOpen(time),
  (time) => failedClosed(time, 'service "hook" not found'),
  (time) => slowUpdate(time, 900),
  (time) => slowGet(time, 600),
  (time) => [
    info(time, '"Stopping"'),
    'panic: boom',
    '',
    'goroutine 1 [running]:',
    'main.main()',
    '\t/src/main.go:24',
  ],
  (time) => record('F', time, 'leaderelection lost'),
];

const iso = (time) => new Date(Date.UTC(2025, 2, 14, 9, 0, time)).toISOString();
const OTHER_LOGGERS = [
  (time) => JSON.stringify({ level: 'warn', ts: iso(time), msg: 'slow fdatasync', took: '2s' }),
  (time) => [`${iso(time)}\tERROR\tReconciler error\t{"error": "no"}`, 'main.main', '\t/src/main.go:24'],
  (time) => `time="${iso(time)}" level=error msg="PullImage failed" error="not found"`,
  (time) => [
    JSON.stringify({ kind: 'EventList', items: [{ message: error(time, 'quoted') }] }, null, 4),
    '==== START logs for container a ====',
    `${info(time, 'last')}==== END logs for container a ====`,
  ],
];

const logsOf = (events) =>
  fc
    .array(fc.tuple(fc.constantFrom(...events), fc.constantFrom(0, 0.01, 0.5, 3, 31, 400, 1000)), {
      minLength: 1,
      maxLength: 40,
      size: 'max',
    })
    .map((steps) => {
      let time = 2;
      return log(steps.map(([event, pause]) => event((time += pause))));
    });
const logs = logsOf(EVENTS);
const wrappers = fc.constantFrom(...Object.values(WRAPPERS));
const savedLogs = fc
  .tuple(
    fc.oneof(logs, logsOf([...EVENTS, ...OTHER_LOGGERS])),
    fc.oneof(wrappers, fc.constantFrom(String, flatten)),
  )
  .map(([text, wrap]) => wrap(text));

/** Logs with stretches cut out, or replaced by pieces of other logs and by noise. */
const damagedLogs = fc
  .tuple(
    savedLogs,
    fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(200),
        fc.oneof(
          fc.string({ unit: 'binary' }),
          savedLogs.map((text) => text.slice(0, 400)),
        ),
      ),
      { maxLength: 4 },
    ),
  )
  .map(([text, cuts]) =>
    cuts
      .reduce(
        (all, [at, length, noise]) =>
          all.slice(0, at % (all.length + 1)) + noise + all.slice((at % (all.length + 1)) + length),
        text,
      )
      .toWellFormed(),
  );

test('any text is read without throwing, and every error is in a finding', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary', maxLength: 3000 }), damagedLogs), (text) => {
      const { findings, records } = reportOf(text);
      expect(findings.reduce((sum, { errorRecords }) => sum + errorRecords, 0)).toBe(
        records.error + records.fatal,
      );
    }),
  );
});

test('a long hostile record is read and explained, and costs the records around it nothing', () => {
  const pieces = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 })
    .map((some) => some.join(''));
  fc.assert(
    fc.property(fc.constantFrom(...STARTS), pieces, (start, piece) => {
      const before = log(failedClosed(0));
      const document = documentOf(before + hostileRecord(start, piece, 100_000) + log(slowUpdate(5, 900)));
      const { webhooks, traces } = jsonReport(document.model);
      expect(webhooks[0]).toMatchObject({ name: 'policy.acme.test', failedClosed: 1 });
      expect(traces.slowest).toContainEqual(expect.objectContaining({ label: 'Update configmaps' }));
      expect(hover(document, { line: 1, character: 60 }) ?? '').not.toMatch(/NaN|undefined/);
    }),
    { numRuns: 60, examples: [[STARTS.find((start) => start.endsWith('a={')), '\\"']] },
  );
});

test('any chunking, with a model after each chunk, gives the result of one write', () => {
  fc.assert(
    fc.property(
      fc.oneof(savedLogs, damagedLogs),
      fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1 }),
      (text, sizes) => {
        const chunked = new Log();
        for (let offset = 0, turn = 0; offset < text.length; turn += 1) {
          chunked.write(text.slice(offset, (offset += sizes[turn % sizes.length])));
          if (turn < 40) chunked.model();
        }
        expect(jsonReport(chunked.model(), 'test.log')).toEqual(reportOf(text));
      },
    ),
  );
});

test('wrapping a log never changes its reading', () => {
  fc.assert(
    fc.property(logs, wrappers, (text, wrap) => void expect(readingOf(wrap(text))).toEqual(readingOf(text))),
  );
});

test('any sequence of edits gives the result of a fresh scan', async () => {
  const host = {
    beginProgress: () => ({ isCanceled: false, report() {}, done() {} }),
    onRead() {},
    onReplaced() {},
  };
  const edits = fc.array(
    fc.record({
      isAppend: fc.boolean(),
      at: fc.nat(),
      length: fc.nat(300),
      source: savedLogs,
      from: fc.nat(300),
    }),
    { maxLength: 5 },
  );
  await fc.assert(
    fc.asyncProperty(savedLogs, edits, async (initial, steps) => {
      const mirror = TextDocument.create('', '', 0, initial);
      const document = new OpenDocument('file:///test.log', initial, () => false, host);
      for (const { isAppend, at, length, source, from } of steps) {
        if (length % 2) await document.model();
        const offset = isAppend ? Infinity : at % (mirror.getText().length + 1);
        const change = {
          range: { start: mirror.positionAt(offset), end: mirror.positionAt(offset + length) },
          text: source.slice(from, from + 3 * length),
        };
        document.change([change]);
        const edited = TextDocument.update(mirror, [change], 0).getText();
        TextDocument.update(mirror, [{ text: edited }], 0);
      }
      const fresh = documentOf(mirror.getText());
      expect(jsonReport(await document.model())).toEqual(jsonReport(fresh.model));
      const { model, recordAt } = document.analysed(await document.model(), DEFAULT_SETTINGS);
      expect([...model.records]).toEqual([...fresh.model.records]);
      expect([...model.records].map(({ ordinal }) => recordAt(ordinal))).toEqual(
        scanRecords(mirror.getText()),
      );
    }),
    {
      // These are long enough for an edit to resume from the middle.
      examples: [SAMPLE, flatten(SAMPLE), WRAPPERS['CRI in pieces'](SAMPLE)].map((text) => [
        text.repeat(3),
        [Infinity, 250_001, 131_072, 70_000].map((at) => ({
          isAppend: at === Infinity,
          at,
          length: 299,
          source: text,
          from: 7,
        })),
      ]),
    },
  );
});

test('every range lies inside the document, children inside parents, and siblings apart', () => {
  fc.assert(
    fc.property(fc.oneof(savedLogs, damagedLogs), (text) => {
      const document = documentOf(text);
      const lines = text.split(/\r\n?|\n/);
      const whole = {
        start: { line: 0, character: 0 },
        end: { line: lines.length - 1, character: lines.at(-1).length },
      };
      const expectInside = ({ start: from, end: to }, outer = whole) => {
        for (const { line, character } of [from, to])
          expect(character).toBeLessThanOrEqual(lines[line].length);
        expect(
          [
            comparePositions(outer.start, from),
            comparePositions(from, to),
            comparePositions(to, outer.end),
          ].every((order) => order <= 0),
        ).toBe(true);
      };
      const expectNested = (symbols, parent) =>
        symbols.forEach(({ name, range, selectionRange, children }, index) => {
          expect(name.trim()).not.toBe('');
          expectInside(range, { start: symbols[index - 1]?.range.end ?? parent.start, end: parent.end });
          expectInside(selectionRange, range);
          expectNested(children, range);
        });

      expectNested(outline(document), whole);
      const diagnostics = [...findingDiagnostics('', document.model), ...recordDiagnostics(document)];
      for (const { range } of [...diagnostics, ...codeLenses(document)]) expectInside(range);
      for (const { position } of inlayHints(document, whole))
        expectInside({ start: position, end: position });
      for (const { startLine, endLine } of foldingRanges(document))
        expect(startLine < endLine && endLine < lines.length).toBe(true);
      expect(semanticTokens(document).data.every((value) => value >= 0)).toBe(true);
      expect(
        overview(document.model).phases.every(
          ({ startMs, durationMs }) => startMs > -Infinity && durationMs >= 0,
        ),
      ).toBe(true);
      lines
        .slice(0, 30)
        .forEach((line, number) =>
          expect(hover(document, { line: number, character: line.length >> 1 }) ?? '').not.toMatch(
            /NaN|undefined/,
          ),
        );
    }),
  );
});
