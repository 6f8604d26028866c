// What qualifies an answer: lost evidence, the team's configuration, and what was not understood.
import { isProblem } from '../../diagnosis/finding';
import type { JudgedModel } from '../../model/judged';
import { countOf, joinParts, listOf } from '../../text/phrases';
import { noticesOf } from '../notices';

const MAX_DAMAGE = 2;
const MAX_NOTICES = 2;

export function damageOf(model: JudgedModel, isWhole: boolean): string[] {
  const all = noticesOf(model).flatMap(({ message, isDamage }) => (isDamage ? message : []));
  return firstOf(
    all,
    isWhole ? Infinity : MAX_DAMAGE,
    (count) => `${countOf(count, 'more file')} could not be read whole.`,
  );
}

export function notesOf(model: JudgedModel, isWhole: boolean): string[] {
  const notices = [
    ...(model.setupNotices ?? []),
    ...noticesOf(model).flatMap(({ message, isDamage }) => (isDamage ? [] : message)),
  ];
  return [
    ...describeConfiguration(model),
    ...firstOf(
      notices,
      isWhole ? Infinity : MAX_NOTICES,
      (count) => `${countOf(count, 'more notice')} left out.`,
    ),
  ];
}

function describeConfiguration(model: JudgedModel): string[] {
  const { path, rulesOff = [], unusedIgnores = [] } = model.configuration ?? {};
  const off = rulesOff.map(({ rule, findings }) => `${rule} (${countOf(findings, 'finding')})`);
  const unused = unusedIgnores.map(({ rule, subject }) => joinParts([rule, subject], ' of '));
  return [
    path &&
      `The configuration is ${path}${off.length > 0 ? `, which turns off ${listOf(off, Infinity)}` : ''}.`,
    describeIgnored(model),
    unused.length > 0 && `It also ignores ${listOf(unused)}, which nothing here matches.`,
  ].flatMap((sentence) => sentence || []);
}

export function describeIgnored({ ignored }: JudgedModel): string | undefined {
  if (ignored.length === 0) return undefined;
  const worstFirst = ignored.toSorted((a, b) => Number(isProblem(b.finding)) - Number(isProblem(a.finding)));
  const reasons = [...new Set(worstFirst.map(({ ignore }) => `${ignore.rule} ("${ignore.reason}")`))];
  return `The configuration ignores ${countOf(ignored.length, 'finding')}: ${listOf(reasons)}.`;
}

/** A sentence that counts one more would take the same room as that one. */
function firstOf(sentences: string[], limit: number, describeRest: (count: number) => string): string[] {
  return sentences.length <= limit + 1
    ? sentences
    : [...sentences.slice(0, limit), describeRest(sentences.length - limit)];
}
