// The kernel only makes the scanner faster, so the scanner that does not skim says what is right.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CHUNK_BYTES, MAX_WORDINGS } from '../../server/kernel/contract';
import { jsonReport } from '../../server/src/features/report-json';
import { LogReader } from '../../server/src/model/log-reader';
import { kernel } from '../../server/src/scan/kernel';
import { scanEntries, Scanner } from '../../server/src/scan/scanner';
import { SkimmedContent } from '../../server/src/scan/skimmed-content';
import { memoizedByWording } from '../../server/src/scan/wording-memo';
import { reportOf } from '../support/analyse.mjs';
import { WRAPPERS } from '../support/forms.mjs';
import { error, failedOpen, group, info, log, SAMPLE, slowUpdate, start, warning } from '../support/logs.mjs';

fc.configureGlobal({ seed: 20250314, numRuns: 4 * Number(process.env.PROPERTY_RUNS ?? 150) });

/** The first lines of a log are never skimmed. */
const LEAD_IN = [0, 0, 0, 0].map((time) => info(time, 'lead-in'));

function withoutSkimming(read) {
  kernel.isBusy = true;
  try {
    return read();
  } finally {
    kernel.isBusy = false;
  }
}

function factsOf(entry) {
  const { kind, level, timeMs, pid, stream, line, endLine, column, firstLineEndColumn, isTrace, isCut } =
    entry;
  const place = { line, endLine, column, firstLineEndColumn };
  return { kind, level, timeMs, pid, stream, place, isTrace, isCut, text: entry.header + entry.message };
}

function expectSameWithoutSkimming(text) {
  const read = () => ({ entries: scanEntries(text).map(factsOf), report: reportOf(text) });
  expect(read()).toEqual(withoutSkimming(read));
}

describe('lines', () => {
  const LINES = log(
    LEAD_IN,
    start(1),
    [2, 2.001, 2.002, 2.001, 2.5, 3].map((time) => info(time, '"Tick" note="日本"')),
    group(3, 'wire.io'),
    failedOpen(3),
    slowUpdate(4, 900),
    [error(4, '"Exited" stderr=<'), '\tone', '\t\ttwo', `\t${error(3, 'inner')}`, ' > code=1'],
    [5, 5, 5, 5].map((time) => info(time, 'failed calling webhook "a.test": EOF', 'client.go:1', 7)),
  );
  const withUptime = (text) => {
    let micros = 100_000;
    return text.replace(/^(?=.)/gm, () => `[   12.${(micros += 7)}] cp-1 k3s[812]: `);
  };
  const FORMS = [
    String,
    withUptime,
    ...['CRLF', 'CR', 'CRI', '--timestamps', '--prefix', 'journal in Japanese', 'numbered lines', 'Zuul'].map(
      (name) => WRAPPERS[name],
    ),
  ];

  test.each([
    ...['CRLF', 'CRI', '--timestamps', 'journal in Japanese'].map((name) => [name, WRAPPERS[name]]),
    ['a journal with uptimes', withUptime],
  ])('it reads the records of %s', (_, wrap) => {
    const entries = scanEntries(wrap(LINES)).slice(LEAD_IN.length);
    expect(entries.filter(({ content }) => !(content instanceof SkimmedContent))).toEqual([]);
  });

  test('with any bytes changed, they are read as without skimming', () => {
    const changes = fc.array(
      fc.tuple(fc.noBias(fc.nat()), fc.nat(1), fc.constantFrom('', ...'0369 \t\n\r\x1b\f.,:])"IWEFPT/!\xa0')),
      { maxLength: 40, size: 'max' },
    );
    fc.assert(
      fc.property(fc.constantFrom(...FORMS), changes, (wrap, steps) => {
        let bytes = Buffer.from(wrap(LINES)).toString('latin1');
        for (const [position, removed, added] of steps) {
          const offset = position % bytes.length;
          bytes = bytes.slice(0, offset) + added + bytes.slice(offset + removed);
        }
        expectSameWithoutSkimming(Buffer.from(bytes, 'latin1'));
      }),
    );
  });

  test("a run's first record is not skipped after a thread that has its pid", () => {
    const thread = info(2, 'from C++', 'a.cc:1', 7);
    const { runs } = reportOf(log(LEAD_IN, thread, Array(3).fill(info(2, 'from Go', 'a.go:1', 7))));
    expect(runs.map(({ line }) => line)).toEqual([1, 6]);
  });

  test('the seconds of a damaged time in a prefix do not vary', () => {
    const lines = ['9:0.0:07', '9:00:07', '9:00:08'].map((time) => `${time} ${info(1, 'a')}`);
    expectSameWithoutSkimming(log(LEAD_IN, lines));
  });

  test('a chunk may end anywhere in a line', () => {
    const last = log(slowUpdate(4, 900), info(4, 'a'), info(4, 'b')).replaceAll('\n', '\r\n');
    for (let inChunk = 0; inChunk <= last.length; inChunk += 1) {
      const filler = 'x'.repeat(CHUNK_BYTES - inChunk - log(LEAD_IN, info(1, '')).length);
      const read = () => scanEntries(log(LEAD_IN, info(1, filler)) + last).slice(LEAD_IN.length + 1);
      expect(read().map(factsOf)).toEqual(withoutSkimming(read).map(factsOf));
    }
  });

  test('a record past 1 MiB is cut at the same line', () => {
    expectSameWithoutSkimming(
      log(LEAD_IN, error(1, '"Exited" stderr=<'), Array(110_000).fill('\t123456789'), ' >'),
    );
  });

  test('a buffer may be used again once it has been written', () => {
    const reader = new LogReader();
    for (const part of SAMPLE.match(/(?:.*\n){1,7}/g)) {
      const buffer = Buffer.from(part);
      reader.write(buffer);
      buffer.fill(0);
    }
    expect(jsonReport(reader.finish())).toEqual(reportOf(SAMPLE));
  });

  test('a sink may run another scanner', () => {
    const entries = [];
    const scanner = new Scanner({
      acceptEntry: (entry) => scanEntries(SAMPLE) && entries.push(factsOf(entry)),
    });
    scanner.write(Buffer.from(LINES));
    scanner.end();
    expect(entries).toEqual(scanEntries(LINES).map(factsOf));
  });
});

describe('wordings', () => {
  const entriesOf = (...lines) => scanEntries(log(LEAD_IN, lines)).slice(LEAD_IN.length);

  test('only the same level, source and whole message give the same id', () => {
    const opening = '"Exited" stderr=<';
    const ids = entriesOf(
      error(1, opening),
      warning(1, opening),
      error(1, opening, 'other.go:1'),
      [error(1, opening), '\tone'],
      [error(1, opening), '\ttwo'],
      error(9, opening, 'main.go:1', 7),
    ).map(({ wordingId }) => wordingId);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 2, 3, 4, 0]);
  });

  test('a record is not worked out again when it is asked about twice in a row, or keeps coming', () => {
    const [a, b] = entriesOf(error(0, 'a'), error(0, 'b'));
    const computed = [];
    const recall = memoizedByWording(({ message }) => computed.push(message) && message);
    expect([a, a, b, b, a, b, a, b].map(recall).join('')).toBe('aabbabab');
    expect(computed).toEqual(['a', 'b', 'a', 'b']);
  });

  test.each([
    ['many', 3 * MAX_WORDINGS, ''],
    ['long', MAX_WORDINGS, 'x'.repeat(900)],
  ])('no result is given for another record when they are too %s to keep', (_, count, padding) => {
    const messages = Array.from({ length: count }, (_, index) => [index, index, 7]).flatMap((numbers) =>
      numbers.map((number) => `${padding}${number}`),
    );
    const recall = memoizedByWording(({ message }) => message);
    expect(entriesOf(messages.map((message) => error(1, message))).map(recall)).toEqual(messages);
  });
});
