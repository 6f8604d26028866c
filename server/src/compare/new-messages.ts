// Messages that no good run has. They show the faults that no rule knows.
import { ordinalsOf, type Finding } from '../diagnosis/finding';
import type { NewMessage } from './comparison';
import type { TemplateCount, Templates } from './templates';
import type { Change } from '../protocol';
import type { Fault } from '../rules/fault';
import { LEVELS } from '../scan/header';
import type { Baseline } from './baseline';
import type { ComparableRun } from './comparable-run';

/** What a rule knows to be harmless is left out: only some good runs have it. */
export function findNewMessages(
  run: ComparableRun,
  changes: ReadonlyMap<Fault, Change>,
  { counts }: Templates,
  baseline: Baseline,
): NewMessage[] {
  const known = new Set(baseline.messages);
  const byRecord = new Map<number, Finding>();
  for (const finding of run.findings)
    for (const ordinal of ordinalsOf(finding)) byRecord.set(ordinal, finding);
  const knownFindings = new Set(
    run.findings.filter(({ faults }) => faults.every((fault) => changes.get(fault) === 'known')),
  );
  const judge = (message: TemplateCount): NewMessage[] => {
    const { ordinal } = message.place;
    const finding = byRecord.get(ordinal);
    const isExplainedAway = finding?.severity === 'info' && finding.rule.role !== 'unknown';
    if (isExplainedAway || run.isNoise(ordinal)) return [];
    return [
      {
        ...message,
        isMinor: finding ? knownFindings.has(finding) || isMinor(finding) : message.level === 'info',
      },
    ];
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

function isMinor({ severity, lead }: Finding): boolean {
  return severity === 'info' && (lead.qualifier === 'start-up' || lead.qualifier === 'shutdown');
}
