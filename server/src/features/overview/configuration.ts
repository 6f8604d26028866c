import { rollups } from 'd3-array';
import type { JudgedModel } from '../../model/judged';
import type { Overview } from '../../protocol';
import { countOf, joinParts } from '../../text/phrases';

export function configurationNotes({
  configuration,
  ignored,
  setupNotices = [],
}: JudgedModel): Overview['configuration'] {
  const { rulesOff = [], unusedIgnores = [] } = configuration ?? {};
  return [
    ...rulesOff.map(({ rule, findings }) => ({
      kind: 'rule off' as const,
      text: `${rule} is off${findings > 0 ? `, which hides ${countOf(findings, 'finding')}` : ''}.`,
    })),
    ...rollups(
      ignored,
      ({ length }) => length,
      ({ ignore }) => ignore,
    ).map(([{ rule, reason }, count]) => ({
      kind: 'ignored' as const,
      text: `${rule} is ignored in ${countOf(count, 'finding')}: ${reason}`,
    })),
    ...unusedIgnores.map(({ rule, subject }) => ({
      kind: 'unused ignore' as const,
      text: `${joinParts([rule, subject], ' of ')} is ignored, but nothing here matches.`,
    })),
    ...setupNotices.map((text) => ({ kind: 'notice' as const, text })),
  ];
}
