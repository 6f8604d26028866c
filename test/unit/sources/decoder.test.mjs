import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LogDecoder } from '../../../server/src/sources/reading/log-decoder';
import { readingOf, reportOf } from '../../support/analyse.mjs';
import { SAMPLE } from '../../support/logs.mjs';

const TEXT = 'I0314 09:00:00.000001       1 a.go:1] 🚀 日本 <meta charset="koi8-r">\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function decode(chunks, decoder = new LogDecoder('a.log')) {
  let text = '';
  await decoder.decode(chunks, (more) => {
    text += more;
    return true;
  });
  return { text, notices: decoder.losses.map(({ message }) => message) };
}

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16 in gzip', gzipSync(utf16(`\ufeff${TEXT}`))],
])('%s is decoded, a byte at a time', async (_, bytes) => {
  expect(await decode([...bytes].map((byte) => Buffer.of(byte)))).toEqual({ text: TEXT, notices: [] });
});

test.each([
  ['UTF-16LE', utf16],
  ['UTF-16BE', (text) => utf16(text).swap16()],
])('%s without a mark gives the same report', async (_, encode) => {
  const { text } = await decode([encode(SAMPLE.replaceAll('\n', '\r\n'))]);
  expect(reportOf(text)).toEqual(reportOf(SAMPLE));
});

test('no-break spaces in a legacy encoding are still padding', async () => {
  const padded = SAMPLE.replace(/^(\S+ \S+)( +)/gm, (_, stamp, run) => stamp + '\u00a0'.repeat(run.length));
  const headersOnly = padded.replace(/^(Trace\S+ \S+)\u00a0/gm, '$1 ');
  expect(readingOf((await decode([Buffer.from(headersOnly, 'latin1')])).text).records).toEqual(
    reportOf(SAMPLE).records,
  );
});

test('the hole that a rotation leaves is passed over', async () => {
  const chunks = [Buffer.alloc(1024 ** 2), Buffer.from(TEXT)];
  expect((await decode(chunks)).text).toBe('\0'.repeat(16 * 1024) + TEXT);
});

test('an append may complete a character', async () => {
  const [bytes, decoder] = [Buffer.from(TEXT), new LogDecoder('a.log')];
  const cut = bytes.indexOf('🚀') + 2;
  const parts = [
    await decode([bytes.subarray(0, cut)], decoder),
    await decode([bytes.subarray(cut)], decoder),
  ];
  expect(parts.map(({ text }) => text).join('')).toBe(TEXT);
});

const LONG = SAMPLE.repeat(10);
const flipped = (bytes, offset) =>
  Buffer.from(bytes).fill(bytes.at(offset) ^ 1, bytes.length + offset, bytes.length + offset + 1);

test.each([
  ['lacks its last bytes', 'cut off', (bytes) => bytes.subarray(0, -5)],
  ['has a bad checksum', 'damaged', (bytes) => flipped(bytes, -6)],
  ['has text after it', 'damaged', (bytes) => Buffer.concat([bytes, Buffer.from('garbage')])],
])('a gzip file that %s is read whole, with a notice', async (_, damage, spoil) => {
  const { text, notices } = await decode([spoil(gzipSync(LONG))]);
  expect([text.length, notices]).toEqual([LONG.length, [expect.stringContaining(damage)]]);
});
