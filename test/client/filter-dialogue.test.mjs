import { expect, test } from 'vitest';
import { askForFilter } from '../../client/src/filter/filter-dialogue';
import { at, finding, overview, phase } from './overviews.mjs';

const SHOW = 'Show the matching records';
const ESCAPE = undefined;
const LOG = overview({
  phases: [phase(0, 'start-up'), phase(7, 'ledgerdb')],
  findings: [finding(9, 'It said $(bug)', 'error')],
});

/** Picks the row that holds each step's words, or types them. */
async function answer(steps, initial, log = LOG) {
  const [menus, boxes] = [[], []];
  const prompts = {
    async pick(rows) {
      menus.push(rows.map(({ label, description }) => `${label} ${description ?? ''}`.trim()));
      const words = steps.shift();
      return words && (rows.find(({ label }) => label.includes(words)) ?? expect.fail(`no row ${words}`));
    },
    async type(box) {
      boxes.push(box);
      return steps.shift();
    },
  };
  const check = async (query) => JSON.stringify(query);
  return { filter: await askForFilter({ prompts, overview: log, check }, initial), menus, boxes };
}

test('conditions combine', async () => {
  const { filter } = await answer(['Level', 'errors', 'Phase', 'ledgerdb', 'Text', 'etcd', 'Hide', SHOW]);
  expect(filter).toEqual({
    query: { level: 'error', phase: 7, contains: 'etcd', hideRoutine: true },
    label: 'errors and worse, ledgerdb, with etcd, routine hidden',
  });
});

test('a second answer replaces the first, and Escape keeps it', async () => {
  const { filter, boxes } = await answer(['Text', 'a', 'Text', 'b', 'Text', ESCAPE, SHOW]);
  expect(filter).toEqual({ query: { contains: 'b' }, label: 'with b' });
  expect(boxes.map(({ value }) => value)).toEqual(['', 'a', 'b']);
});

test.each([[['Level', 'errors', 'Level', 'Any']], [['Text', 'a', 'Text', '']], [['Hide', 'Hide']]])(
  'a condition is dropped again by %j',
  async (steps) => {
    const { filter } = await answer(['Phase', 'start-up', ...steps, SHOW]);
    expect(filter).toEqual({ query: { phase: 0 }, label: 'start-up' });
  },
);

test('there is nothing to show until a condition is set, and Escape gives no filter', async () => {
  const { filter, menus } = await answer(['Hide', ESCAPE]);
  expect(menus.map(([first]) => first.includes(SHOW))).toEqual([false, true]);
  expect(filter).toBeUndefined();
});

test('typed text is checked together with the other conditions', async () => {
  const { boxes } = await answer(['From', '09:01', 'Until', ESCAPE, ESCAPE]);
  expect(JSON.parse(await boxes[1].validateInput('09:00'))).toEqual({ since: '09:01', until: '09:00' });
  expect(boxes[1].validateInput('')).toBeNull();
});

test('a filter that is given is ready to change', async () => {
  const { filter, menus } = await answer(['Phase', 'start-up', SHOW], { phase: 7, level: 'error' });
  expect(menus[0][0]).toContain('errors and worse, ledgerdb');
  expect(filter.query).toEqual({ phase: 0, level: 'error' });
});

test("a stretch's exact time reads as a time, and is kept unless it is changed", async () => {
  const { filter, boxes } = await answer(['From', '09:00:01', 'Until', '09:05', SHOW], {
    since: at(1.5),
    until: at(9),
  });
  expect(boxes.map(({ value }) => value)).toEqual(['09:00:01', '09:00:09']);
  expect(filter).toEqual({ query: { since: at(1.5), until: '09:05' }, label: 'from 09:00:01, until 09:05' });
});

test('log text makes no icons', async () => {
  const { filter, menus } = await answer(['Finding', 'It said', SHOW]);
  expect(filter.query).toEqual({ findingId: 9 });
  expect(menus.flat().join()).not.toContain('said $(');
});

test('a bundle is also filtered by component, and a single log is not', async () => {
  const bundle = overview({
    isBundle: true,
    logs: [{ writer: 'kubelet' }, { writer: 'etcd' }, { writer: 'etcd' }, {}],
  });
  const { filter, menus } = await answer(['Component', 'etcd', SHOW], {}, bundle);
  expect([filter.query, menus[1]]).toEqual([{ component: 'etcd' }, ['etcd', 'kubelet', 'Any']]);
  expect((await answer([ESCAPE])).menus[0].join()).not.toMatch(/Component|chosen/);
});

test('the logs that a view was made of show as a condition, which can be dropped', async () => {
  const initial = { paths: ['a.log'], level: 'error' };
  expect((await answer([SHOW], initial)).filter.label).toBe('errors and worse, chosen logs');
  expect((await answer(['chosen logs', SHOW], initial)).filter.query).toEqual({ level: 'error' });
});
