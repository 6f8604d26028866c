import { describe, expect, test } from 'vitest';
import { codeLenses, inlayHints } from '../../server/src/features/editor/annotations';
import { codeActions } from '../../server/src/features/editor/code-actions';
import { recordDiagnostics } from '../../server/src/features/editor/diagnostics';
import { foldingRanges } from '../../server/src/features/editor/folding';
import { neighbour, references, serviceDefinition } from '../../server/src/features/editor/navigation';
import { outline } from '../../server/src/features/editor/outline';
import { semanticTokens, TOKEN_LEGEND } from '../../server/src/features/editor/semantic-tokens';
import { overview } from '../../server/src/features/overview/overview';
import { shortAnswer } from '../../server/src/features/short-answer/short-answer';
import { atMarker, documentOf, findingDiagnostics, textAt } from '../support/analyse.mjs';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedClosed,
  failedOpen,
  group,
  info,
  log,
  newCluster,
  SAMPLE,
  service,
  slowGet,
  slowUpdate,
  times,
  trace,
  warning,
} from '../support/logs.mjs';

const EVERYWHERE = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };

describe('outline', () => {
  const namesOf = (symbols) =>
    symbols.map(({ name, children }) => (children.length > 0 ? [name, namesOf(children)] : name));

  test('an install that resumes gets another segment, with its incident', () => {
    const text = log(
      newCluster(),
      group(10, 'hook.acme.io'),
      group(15, 'wire.io'),
      failedClosed(20),
      service(30, 'acme/hook'),
      slowUpdate(40, 900),
      slowGet(40, 600),
    );
    expect(namesOf(outline(documentOf(text)))).toEqual([
      'start-up',
      ['bootstrap', ['default/kubernetes']],
      ['hook', ['hook.acme.io']],
      ['wire', ['wire.io']],
      [
        'hook (continued)',
        [
          'Webhook policy.acme.test failed closed and refused 1 request: connection refused',
          'acme/hook',
          [
            'Storage stalled for 900 ms, holding up 2 requests',
            ['Update configmaps from Helm', 'Get nodes from kubelet'],
          ],
        ],
      ],
    ]);
  });

  test('several runs are the top level', () => {
    expect(outline(documentOf(SAMPLE)).map(({ name, detail }) => `${name}, ${detail}`)[1]).toBe(
      'Process 2: kube-apiserver v1.30.3, 08:50:00 · 1 ms · failed to start',
    );
  });

  test('it keeps to its budget and says what it left out', () => {
    const countOf = (symbols) => symbols.reduce((sum, { children }) => sum + 1 + countOf(children), 0);
    const services = times(4000, (index) => service(0, `shop/web-${index}`));
    const traces = times(3000, (index) => slowGet(1 + index / 5, 100));
    const symbols = outline(documentOf(log(services, traces)));
    expect(countOf(symbols)).toBe(5000);
    expect(symbols[0].detail).toContain('2,001 smaller items');
  });
});

describe('folding', () => {
  const foldsOf = (text, budget) =>
    foldingRanges(documentOf(text), budget).map(({ startLine, endLine }) => `${startLine}-${endLine}`);

  test('a phase, a trace and the trace nested in it fold', () => {
    const text = log(info(0, 'x'), slowUpdate(1, 900), info(2, 'y'));
    expect(foldsOf(text)).toEqual(['0-5', '1-4', '2-3']);
    expect(foldsOf(WRAPPERS.Docker(text))).toEqual(['0-5', '1-4', '2-3']);
  });

  test('a crash folds whole and by goroutine', () => {
    const stack = (id) => [`goroutine ${id} [running]:`, 'main.main()', '\t/src/main.go:24'];
    expect(foldsOf(log(info(0, 'x'), 'panic: boom', '', stack(1), '', stack(2)))).toEqual([
      '1-9',
      '3-6',
      '7-9',
    ]);
  });

  test('repeated lines fold, and so do the pairs of one finding', () => {
    expect(
      foldsOf(
        log(
          info(0, 'x', 'a.go:1'),
          times(4, () => group(1, 'apps')),
          times(3, () => failedOpen(2)),
        ),
      ),
    ).toEqual(['0-10', '1-4', '5-10']);
  });

  test('the slowest traces are kept when the budget is short', () => {
    expect(foldsOf(log(info(0, 'x'), slowGet(1, 600), slowGet(3, 900), slowGet(5, 700)), 2)).toEqual([
      '3-4',
      '5-6',
    ]);
  });
});

describe('diagnostics', () => {
  const diagnose = (text, settings) => {
    const document = documentOf(text, settings);
    return findingDiagnostics(document.uri, document.model);
  };

  test.each(
    Object.entries({ CRI: WRAPPERS.CRI, 'a journal in Japanese': WRAPPERS['journal in Japanese'], flatten }),
  )('a range covers its record with %s', (_, wrap) => {
    const text = wrap(
      log(
        times(30, () => info(0, '🚀')),
        error(1, 'boom 日本'),
        info(2, 'x'),
      ),
    );
    expect(textAt(documentOf(text), diagnose(text)[0].range)).toMatch(/^E0314 .* boom 日本$/);
  });

  test('an incident points to its Service', () => {
    const [{ relatedInformation }] = diagnose(log(service(0, 'acme/hook'), failedClosed(1)));
    expect(relatedInformation).toMatchObject([
      { message: 'Service acme/hook is created', location: { range: { start: { line: 0 } } } },
    ]);
  });

  test('settings change a severity or turn a rule off', () => {
    const text = log(failedClosed(0), error(1, 'boom'));
    expect(
      diagnose(text, { rules: { 'webhook-failed-closed': 'info', 'unexplained-error': 'off' } }),
    ).toMatchObject([{ code: 'webhook-failed-closed', severity: 3 }]);
  });

  test('there are at most 500, and the last counts the rest', () => {
    const text = log(times(700, (index) => error(0, 'failed', `a${index}.go:1`)));
    for (const diagnostics of [diagnose(text), recordDiagnostics(documentOf(text))]) {
      expect(diagnostics).toHaveLength(500);
      expect(diagnostics.at(-1).message).toMatch(/^201 more/);
    }
  });

  test("one for each record keeps the log's own severity", () => {
    expect(
      recordDiagnostics(documentOf(log(failedOpen(0), warning(1, 'hm')))).map(({ severity }) => severity),
    ).toEqual([1, 2, 2]);
  });

  test('one for each record includes the warnings of a JSON log', () => {
    const line = '{"ts":1741942800000,"msg":"Failed calling webhook, failing closed a.test: boom","v":0}';
    expect(recordDiagnostics(documentOf(line))).toMatchObject([{ code: 'webhook-failed-closed' }]);
  });

  test('quick fixes copy the command and change the rule', () => {
    const text = log(failedClosed(0));
    expect(
      codeActions(documentOf(text).model, diagnose(text)).map(({ command }) => command.arguments.at(-1)),
    ).toEqual([expect.stringMatching(/^kubectl/), 'off', 'info', 'warning']);
  });
});

describe('semantic tokens', () => {
  function tokensOf(text, range) {
    const document = documentOf(text);
    const { data } = semanticTokens(document, range);
    let [line, character] = [0, 0];
    return times(data.length / 5, (index) => {
      const [lineDelta, columnDelta, length, type] = data.slice(index * 5);
      [line, character] = [line + lineDelta, lineDelta ? columnDelta : character + columnDelta];
      return `${TOKEN_LEGEND.tokenTypes[type]} ${textAt(document, { start: { line, character }, end: { line, character: character + length } })}`;
    });
  }

  test('the step that took the time is marked, in any form', () => {
    for (const wrap of [String, WRAPPERS.Docker])
      expect(tokensOf(wrap(log(slowUpdate(1, 900))))).toEqual(['klogDominantStep Txn call completed']);
  });

  test('a short step is not marked just for being the longest', () => {
    expect(tokensOf(log(trace(1, 515, '"Create"', '---"Conversion done" 19ms @0.021')))).toEqual([]);
  });

  test('a JSON warning is coloured by its message', () => {
    const line = '{"ts":1741942800000,"msg":"Failed calling webhook, failing closed a.test: boom","v":0}';
    expect(tokensOf(line)).toEqual([`klogWarning ${line}`]);
  });

  test('a document too long for the grammar gets its levels and headers', () => {
    const text = log(error(0, 'boom')) + '\n'.repeat(300_000);
    expect(tokensOf(text, EVERYWHERE)).toEqual([
      'klogError E',
      'klogHeader 0314 09:00:00.000000       1 main.go:1]',
      'klogError  boom',
    ]);
  });
});

describe('moving around', () => {
  const lines = [
    service(0, 'acme/hook'),
    ...failedOpen(1),
    info(2, 'x'),
    ...failedOpen(3, 'service "hook" not found'),
  ];
  const marking = (word) => atMarker(log(lines).replace(word, `$0${word}`));
  const referencedLines = (word) => references(...marking(word)).map(({ start }) => start.line);

  test('a record lists its finding, and a name its mentions', () => {
    expect(referencedLines('W0314')).toEqual([1, 2, 4, 5]);
    expect(referencedLines('policy.acme')).toEqual([1, 1, 2, 4, 4, 5]);
    expect(referencedLines('acme/hook')).toEqual([0, 0, 1, 1, 2, 2, 4, 4, 5, 5]);
  });

  test('an audit id lists its mentions', () => {
    const id = '21699529-aaf9-4904-90d7-a48bf0c05070';
    expect(
      references(...atMarker(log(info(0, `a:$0${id}`), info(1, 'x'), error(2, `audit-ID="${id}"`)))),
    ).toHaveLength(2);
  });

  test.each(['https://hook', '10.96.0.7:443'])('%s leads to the allocation of its Service', (word) => {
    expect(serviceDefinition(...marking(word)).start).toEqual({ line: 0, character: 0 });
  });

  test('commands step between traces and between phases', () => {
    const [document, position] = atMarker(
      log(newCluster(), slowGet(5, 600), `$0${info(6, 'x')}`, service(10, 'a/ink'), slowGet(15, 600)),
    );
    const step = (target, direction) => neighbour(document, { position, target, direction })?.line;
    expect([
      step('trace', 'previous'),
      step('trace', 'next'),
      step('phase', 'previous'),
      step('phase', 'next'),
    ]).toEqual([4, 8, 3, 7]);
  });
});

test('the overview has the answer of the report, and each finding by what it is about', () => {
  const { model } = documentOf(log(info(0, 'x'), failedClosed(1)));
  const { answer, findings, firstProblemId } = overview(model);
  expect(answer).toEqual(shortAnswer(model));
  expect(findings).toMatchObject([
    { id: firstProblemId, about: { kind: 'Webhook', name: 'policy.acme.test' } },
  ]);
});

describe('hints and lenses', () => {
  const text = log(info(0, 'x'), info(100, 'y'), slowUpdate(101, 900), slowGet(101, 600));
  const hintsOf = (settings) => inlayHints(documentOf(text, settings), EVERYWHERE).map(({ label }) => label);
  const lensesOf = (settings) =>
    codeLenses(documentOf(text, settings)).map(({ command }) => command.title.split(/ · |,/)[0]);

  test('each kind can be turned off', () => {
    expect(hintsOf()).toEqual(['after 1 min 40 s of silence', '900 ms', '600 ms']);
    expect(hintsOf({ inlayHints: { silences: false } })).toEqual(['900 ms', '600 ms']);
    expect(hintsOf({ inlayHints: { traceTotals: false } })).toHaveLength(1);
    expect(lensesOf({ codeLens: { phases: false } })).toEqual(['Storage stalled for 900 ms']);
    expect(lensesOf({ codeLens: { stalls: false } })).toEqual(['activity']);
  });
});
