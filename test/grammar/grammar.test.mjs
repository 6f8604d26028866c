import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { beforeAll, expect, test } from 'vitest';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedClosed,
  info,
  log,
  record,
  ROOT,
  service,
  slowUpdate,
  warning,
} from '../support/logs.mjs';

let grammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync(join(ROOT, 'node_modules/vscode-oniguruma/release/onig.wasm')));
  const path = join(ROOT, 'syntaxes/kube-klog.tmLanguage.json');
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(readFileSync(path, 'utf8'), path),
  });
  grammar = await registry.loadGrammar('text.kube-klog');
});

/** The scopes at the first occurrence of a word. */
function scopesOf(text, word) {
  let state = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const column = line.indexOf(word);
    if (column >= 0) return tokens.find(({ endIndex }) => column < endIndex).scopes.join(' ');
    state = ruleStack;
  }
  throw new Error(`"${word}" is not in the text`);
}

const TEXT = log(
  service(0, 'acme/hook', '10.96.0.9'),
  warning(1, 'mild'),
  error(2, 'grave'),
  record('F', 3, 'deadly'),
  failedClosed(4),
  slowUpdate(5, 900),
  info(6, 'calm'),
);

const EXPECTED = [
  ['09:00:00.000000', 'comment.other.time'],
  ['1 alloc', 'comment.other.pid'],
  ['alloc.go', 'comment.other.source'],
  ['W0314', 'severity.warning'],
  ['mild', 'token.warn-token'],
  ['grave', 'token.error-token'],
  ['deadly', 'token.error-token'],
  ['allocated', 'string.quoted.double.message'],
  ['service=', 'variable.other.key'],
  ['acme/hook', 'string.quoted.double'],
  ['10.96.0.9', 'constant.numeric.address'],
  ['https://', 'markup.underline.link'],
  ['Trace[', 'comment.other.trace-id'],
  ['Update', 'entity.name.type.trace'],
  ['user-agent', 'variable.other.key'],
  ['Txn call', 'entity.name.function.step'],
  ['898ms', 'constant.numeric.duration'],
  ['END', 'keyword.control.end'],
];

test.each(
  Object.entries({
    plain: String,
    flatten,
    CRI: WRAPPERS.CRI,
    journal: WRAPPERS.journal,
    stacked: WRAPPERS['stacked prefixes'],
  }),
)('every part has its scope: %s', (_, wrap) => {
  const text = wrap(TEXT);
  for (const [word, scope] of EXPECTED) expect(scopesOf(text, word), word).toContain(scope);
  expect(scopesOf(text, 'calm')).not.toMatch(/token\.(?:warn|error)|comment/);
});

test('a wrapper recedes, and Docker keeps its levels', () => {
  expect(scopesOf(WRAPPERS.CRI(TEXT), 'stderr')).toContain('comment.other.wrapper');
  expect(scopesOf(WRAPPERS.Docker(TEXT), 'grave')).toContain('token.error-token');
  expect(scopesOf(WRAPPERS.Docker(TEXT), 'stream')).toContain('comment.other.wrapper');
});

test.each([
  ['plain', String],
  ['CRI', WRAPPERS.CRI],
])('a header inside a value is text: %s', (_, wrap) => {
  const text = wrap(
    log(info(0, '"Exited" stderr=<'), `\t${error(0, 'inner')}`, ' > code=1', error(1, 'outer')),
  );
  expect(scopesOf(text, 'inner')).not.toContain('error');
  expect(scopesOf(text, 'code')).toContain('variable.other.key');
  expect(scopesOf(text, 'outer')).toContain('token.error-token');
});

test('an unclosed quote or value does not colour the next record', () => {
  expect(scopesOf(log(error(0, '"cut'), error(0, '"m" v=<'), info(1, 'calm')), 'calm')).not.toContain(
    'error',
  );
});

test('JSON records and crashes are coloured', () => {
  expect(
    scopesOf('{"ts":1741942800000.5,"caller":"a/a.go:1","msg":"hello","v":0,"pod":"p"}', 'hello'),
  ).toContain('string.quoted.double.message');
  expect(scopesOf('panic: boom', 'boom')).toContain('token.error-token');
  expect(scopesOf('goroutine 1 [running]:', 'running')).toContain('keyword.other.goroutine');
});

test("a writer's label recedes before a line that is not klog", () => {
  const line = '[pod/web-0/web] level=error msg=boom';
  expect(scopesOf(line, 'web-0')).toContain('comment.other.wrapper');
  expect(scopesOf(line, 'boom')).not.toContain('comment');
});
