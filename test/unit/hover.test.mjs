import { describe, expect, test } from 'vitest';
import { hover } from '../../server/src/features/editor/hover';
import { atMarker, documentOf } from '../support/analyse.mjs';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedOpen,
  info,
  log,
  service,
  slowGet,
  slowUpdate,
  trace,
  warning,
} from '../support/logs.mjs';

const hoverAt = (...lines) => hover(...atMarker(log(lines)));
const markEnd = (lines) => [...lines.slice(0, -1), lines.at(-1).replace('END', '$0END')];
const hoverOnTrace = (totalMs, ...rows) =>
  hoverAt(markEnd(trace(10, totalMs, '"Patch" url:/api/v1/nodes/n,user-agent:kubelet/v1', ...rows)));

test("an install's first record gives its length, and says how that was measured", () => {
  const first = service(10, 'a/ink').replace('allocated', '$0allocated');
  expect(hoverAt(first, service(12, 'a/ink-api'), service(166, 'b/pen'))).toContain(
    '**ink** begins here. 2 min 36 s. The log does not say when it was ready, so this is the time until the next install.',
  );
});

describe('on a trace', () => {
  test('time that no step covers is shown', () => {
    expect(hoverOnTrace(515, '---"Conversion done" 19ms @0.021', '---"Writing" 22ms @0.515')).toContain(
      '474 ms not covered',
    );
  });

  test('overlapping steps are not summed, and the innermost is dominant', () => {
    const text = hoverOnTrace(
      780,
      '["GuaranteedUpdate etcd3" key:/n 779ms @0',
      ' ---"Txn call completed" 773ms @0.779]',
      '---"Object stored in database" 774ms @0.78',
    );
    expect(text).toContain('**Patch nodes** from kubelet took **780 ms**');
    expect(text).toContain('Dominant step: **Txn call completed**, 773 ms (99%)');
    expect(text).not.toContain('not covered');
  });

  test('a nested trace ends where the next step begins', () => {
    const text = hoverOnTrace(2000, '["List etcd3" key:/n 2000ms @0]', '---"Writing" 1400ms @2');
    expect(text).toContain('██████·············· ≤600 ms  List etcd3');
    expect(text).toContain('······██████████████   1.4 s  Writing ◀');
  });

  test('the webhook that took the time is named', () => {
    expect(hoverOnTrace(1003, '["Call validating webhook" webhook:slow.acme.test 1002ms @0.001]')).toContain(
      'Webhook **slow.acme.test** took 1.0 s',
    );
  });

  test('its rank and its stall are named', () => {
    const text = hoverAt(slowUpdate(10, 2000), markEnd(slowGet(10.1, 600)));
    expect(text).toContain('Rank 2 of 2');
    expect(text).toContain('**storage stall** of 2.1 s');
  });

  test('a trace that is cut off says so', () => {
    expect(hoverAt(slowUpdate(10, 900).slice(0, 2).join('\n').replace('etcd3', '$0etcd3'))).toContain(
      'no END line',
    );
    expect(hoverAt(markEnd(slowUpdate(10, 900).slice(1)), info(11, 'x'))).toContain('first line is missing');
  });

  const marked = log(
    Array.from({ length: 30 }, () => info(0, '🚀')),
    markEnd(slowUpdate(10, 900)),
    info(11, 'x'),
  );
  test.each(Object.entries({ ...WRAPPERS, flatten }))('it is the same with %s', (_, wrap) => {
    const wrapped = wrap(marked.replace('$0', '')).replace(/END(?![^]*END)/, '$0END');
    expect(hover(...atMarker(wrapped))).toEqual(hover(...atMarker(marked)));
  });
});

test('a header gives the time since the start and since the previous record', () => {
  expect(hoverAt(info(0, 'a'), info(60, 'b'), `$0${info(62.5, 'c')}`)).toBe(
    '**03-14 09:01:02.500** · 1 min 3 s since the start of the log · 2.5 s since the previous record',
  );
});

test('any record of a finding explains it, with a command to copy', () => {
  const [first, twin] = failedOpen(0);
  const text = hoverAt(first, `${twin}$0`);
  expect(text).toContain('failurePolicy is Ignore');
  expect(text).toContain('```sh\nkubectl -n acme get endpointslices');
});

test('a routine warning says that it is routine', () => {
  expect(hoverAt(warning(0, 'Skipping API $0a/v1 because it has no resources.'))).toContain('Routine');
});

test('a structured record is a table of unescaped values', () => {
  expect(hoverAt(info(0, String.raw`"Sync $0failed" reason="no \"a\"" tries=3`))).toContain(
    '| reason | no "a" |\n| tries | 3 |',
  );
});

test('log text stays text', () => {
  const hostile = '[x](command:a) <img src=b> ![c](http://d) `e` $(f) |';
  const text = hoverAt(error(0, `"$0m" err="${hostile}" block=<`), '\t```', '\t<b>', ' >');
  expect(text).toContain(String.raw`\[x\](command:a) \<img src=b\> !\[c\](http\://d) \`e\` \$(f) \|`);
  expect(text).toContain('````text\n```\n<b>\n````');
});

test.each(Object.entries(WRAPPERS))('a panic has its hover with %s', (_, wrap) => {
  const text = wrap(
    log(info(0, '"a"'), info(0, '"b"'), 'panic: $0boom', '', 'goroutine 1 [running]:', 'main.main()'),
  );
  const [before, after] = [text.slice(0, text.lastIndexOf('$0')), text.slice(text.lastIndexOf('$0'))];
  expect(hover(...atMarker(before.replaceAll('$0', '') + after))).toContain('crashed: boom** (`go-panic`)');
});

test('a stall whose rule is off is in no hover', () => {
  const text = log(slowUpdate(10, 900), slowGet(10, 600));
  const hoverUnder = (rules) => hover(documentOf(text, { rules }), { line: 1, character: 0 });
  expect(hoverUnder({})).toMatch(/storage stall[^]*Next step/);
  expect(hoverUnder({ 'storage-stall': 'off' })).not.toMatch(/stall|Next step/);
});
