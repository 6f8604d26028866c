// Messages that no good run has. They show the faults that no rule knows.
import { ordinalsOf, type Finding } from '../diagnosis/finding';
import type { NewMessage } from '../model/comparison';
import type { TemplateCount, Templates } from '../model/templates';
import { LEVELS } from '../scan/header';
import type { Baseline } from './baseline';
import type { ComparableRun } from './comparable-run';

/** The run's findings have their `change`. What a rule knows to be harmless is left out: only some good runs have it. */
export function findNewMessages(run: ComparableRun, { counts }: Templates, baseline: Baseline): NewMessage[] {
  const known = new Set(baseline.messages);
  const byRecord = new Map<number, Finding>();
  for (const finding of run.findings)
    for (const ordinal of ordinalsOf(finding)) byRecord.set(ordinal, finding);
  const judge = (message: TemplateCount): NewMessage[] => {
    const { ordinal } = message.place;
    const finding = byRecord.get(ordinal);
    const isExplainedAway = finding?.severity === 'info' && finding.rule.role !== 'unknown';
    if (isExplainedAway || run.isNoise(ordinal)) return [];
    return [{ ...message, isMinor: finding ? isMinor(finding) : message.level === 'info' }];
  };
  return counts
    .filter(({ template }) => !known.has(template))
    .flatMap(judge)
    .sort(
      (a, b) =>
        Number(a.isMinor) - Number(b.isMinor) ||
        LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level) ||
        b.count - a.count ||
        a.place.ordinal - b.place.ordinal,
    );
}

function isMinor({ change, severity, lead }: Finding): boolean {
  if (change === 'known') return true;
  return severity === 'info' && (lead.qualifier === 'start-up' || lead.qualifier === 'shutdown');
}
