import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { fitStepSummary, githubAnnotations } from '../../server/src/features/ci/github';
import { junitReport } from '../../server/src/features/ci/junit';
import { baselineOf, compared } from '../../server/src/model/compared';
import { failsGate } from '../../server/src/model/gate';
import { maskCredentials as mask } from '../../server/src/text/credentials';
import { formatJson, withoutWorkflowCommands } from '../../server/src/text/workflow-commands';
import { modelOf } from '../support/analyse.mjs';
import { modelOfFiles } from '../support/bundles.mjs';
import { failedOpen, log, newCluster, record, times } from '../support/logs.mjs';
import { commandsIn } from '../support/runner.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';

const fatal = (message) => modelOf(log(newCluster(), record('F', 5, message)));
const against = (model, good) => compared(model, undefined, baselineOf({ model: good }));

const [failed, healthy] = [await modelOfFiles(FAILED), await modelOfFiles(HEALTHY)];
const warned = modelOf(
  log(
    newCluster(),
    times(30, (index) => failedOpen(10 + 20 * index)),
  ),
);
const damaged = { ...healthy, losses: [{ path: 'a.gz', message: 'a.gz is cut off.' }] };
const crowded = await modelOfFiles(
  Object.fromEntries(
    [...'abcdefghijkl'].map((name) => [
      `pods/shop_${name}pp_c997/app/0.log`,
      log(record('F', 5, `the ${name}ook is bent`, `${name}.go:1`)),
    ]),
  ),
);

describe('workflow commands', () => {
  test.each([
    ['::error::x', '\\::error::x'],
    ['a\r \t::add-mask::x', 'a\r \t\\::add-mask::x'],
    ['::set-output name=a::b', '\\::set-output name=a::b'],
    ['ok ##[error]x ##vso[task.complete]', 'ok ## [error]x ##vso [task.complete]'],
  ])('%j is defused', (text, shown) => expect(withoutWorkflowCommands(text)).toBe(shown));

  test.each(['::1 - - "GET /"', '::ffff:10.0.0.7 left', 'in std::vector::at'])('%s is none', (text) =>
    expect(withoutWorkflowCommands(text)).toBe(text),
  );

  test('none survives in any text, and JSON keeps the text as it was', () => {
    const piece = fc.constantFrom('::', ':', '#', '##[', ']', 'error', ' ', '\n', '\r', '\x85', '\u2028');
    fc.assert(
      fc.property(fc.string({ unit: piece }), (text) => {
        expect(commandsIn(withoutWorkflowCommands(text) + '\n' + formatJson(text))).toEqual([]);
        expect(JSON.parse(formatJson(text))).toBe(text);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('annotations', () => {
  const annotationsOf = (model) => commandsIn(githubAnnotations(model, mask));

  test('a cause has one, with its place, its next step and its effects', () =>
    expect(annotationsOf(failed)).toEqual([
      {
        name: 'error',
        title: expect.stringMatching(/^F1 .*registry\.test\/hook:2/),
        file: 'kubelet.log',
        line: '2',
        message: expect.stringMatching(/\nNext: [^]*\n└ F\d .*policy\.acme\.test/),
      },
    ]));

  test('a healthy run has none', () => expect(annotationsOf(healthy)).toEqual([]));

  test('what the good runs have too is a notice', () =>
    expect(annotationsOf(against(failed, failed))).toMatchObject([{ name: 'notice' }]));

  test('lost evidence is an error', () =>
    expect(annotationsOf(damaged)).toEqual([
      { name: 'error', title: 'Evidence was lost', message: 'a.gz is cut off.' },
    ]));

  test('the tenth counts those that GitHub would drop', () => {
    const annotations = annotationsOf(crowded);
    expect(annotations).toHaveLength(10);
    expect(annotations[9].title).toBe('3 more warnings');
  });

  test('the runner reads the words as they were written', () => {
    const [{ title, message }, another] = annotationsOf(fatal('disk 100%0A::full, x=y'));
    expect(`${title} ${message}`).toContain('disk 100%0A::full, x=y');
    expect(another).toBeUndefined();
  });

  test('credentials are masked', () =>
    expect(githubAnnotations(fatal('bad password=hunter2hunter2'), mask)).toContain('password=REDACTED'));
});

test('Markdown is cut between lines to what a step summary takes', () => {
  const fitted = fitStepSummary('- ünïcode\n'.repeat(200_000));
  expect(Buffer.byteLength(fitted)).toBeLessThanOrEqual(1024 * 1024);
  expect(fitted.slice(-200)).toMatch(/- ünïcode\n\n\*\*The rest is left out/);
});

describe('JUnit', () => {
  /** The parser throws at anything that is not well-formed XML 1.0. */
  function suiteOf(model, failOn = 'error', name = 'logs') {
    const suite = { cases: [] };
    const parser = new SaxesParser();
    parser.on('opentag', ({ name: tag, attributes }) => {
      if (tag === 'testsuite') Object.assign(suite, attributes);
      if (tag === 'testcase') suite.cases.push({ ...attributes, hasFailed: false, text: '' });
      if (tag === 'failure') suite.cases.at(-1).hasFailed = true;
    });
    parser.on('text', (text) => suite.cases.length > 0 && (suite.cases.at(-1).text += text.trim()));
    parser.write(junitReport(model, { name, mask, failOn })).close();
    return suite;
  }

  test('a cause is one case, which holds its effects', () =>
    expect(suiteOf(failed)).toMatchObject({
      tests: '1',
      failures: '1',
      cases: [
        {
          name: expect.stringContaining('registry.test/hook:2'),
          text: expect.stringMatching(/kubelet\.log:2[^]*policy\.acme\.test/),
        },
      ],
    }));

  test.each([
    ['an error', failed, 'warning', true],
    ['a known error', against(failed, failed), 'warning', false],
    ['a new error', against(failed, healthy), 'error', true],
    ['a warning', warned, 'error', false],
    ['a warning', warned, 'warning', true],
    ['lost evidence', damaged, 'error', true],
    ['a healthy run', healthy, 'warning', false],
  ])('%s fails as the gate does (%#)', (_, model, failOn, fails) => {
    const { cases } = suiteOf(model, failOn);
    expect(cases).not.toEqual([]);
    expect([cases.some(({ hasFailed }) => hasFailed), failsGate(model, failOn)]).toEqual([fails, fails]);
  });

  test('markup and commands stay text', () => {
    const words = 'bad ]]> <a href="x">&amp; ##[error]';
    expect(suiteOf(fatal(words)).cases[0].text).toContain(words);
  });

  test('is valid whatever the log held', () => {
    const unit = fc.oneof(
      fc.constantFrom(...'\0\x1b\x85<&"\ufffe\uffff😀', '\ud800', '\udc00', ']]>'),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.string({ unit, size: 'medium' }), (text) => {
        expect(suiteOf(fatal(`bad ${text}`), 'error', text).failures).toBe('1');
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
