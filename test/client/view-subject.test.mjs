import { expect, test } from 'vitest';
import { followSubject, hasIds, subjectOf } from '../../client/src/views/view-subject';
import { at, finding, overview, phase } from './overviews.mjs';

const BEFORE = overview({
  phases: [phase(2, 'ledgerdb'), phase(7, 'ledgerdb')],
  findings: [finding(9, '2 calls failed', 'error', { detail: 'webhook-failed-closed' })],
});
const follow = (query, now) => followSubject(query, subjectOf(query, BEFORE), overview(now));

test.each([
  ['is the same of two with one name', BEFORE.phases, 7],
  ['has been renamed', [phase(2, 'ledgerdb'), phase(7, 'ledgerdb-operator')], 7],
  ['has moved up', [phase(0, 'ledgerdb'), phase(4, 'ledgerdb', { startMs: at(7) })], 4],
  ['comes again in a later log', [phase(7, 'other', { startMs: at(500) }), phase(30, 'ledgerdb')], 30],
])('a phase is found when it %s', (_, phases, id) => {
  expect(follow({ phase: 7, level: 'error' }, { phases })).toEqual({ query: { phase: id, level: 'error' } });
});

test('another phase in its place is not taken for it', () => {
  expect(follow({ phase: 7 }, { phases: [phase(7, 'other', { startMs: at(500) })] })).toEqual({
    query: {},
    missing: 'phase',
  });
});

test('a finding is known by its rule and its start', () => {
  const [same] = BEFORE.findings;
  const after = (more) => follow({ findingId: 9 }, { findings: [{ ...same, ...more }] });
  expect(after({ id: 3, label: '5 calls failed' })).toEqual({ query: { findingId: 3 } });
  expect([after({ detail: 'go-panic' }).missing, after({ startMs: at(500) }).missing]).toEqual([
    'finding',
    'finding',
  ]);
});

test('an id may be zero, and a name is no id', () => {
  expect([{ phase: 0 }, { findingId: 0 }, { phase: 'bootstrap' }].map(hasIds)).toEqual([true, true, false]);
});
