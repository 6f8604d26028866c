// The comparison of the JSON report.
import type { Comparison } from '../../compare/comparison';
import type { LogModel } from '../../model/log-model';
import { placeInJson } from './json-findings';

const MAX_NEW_MESSAGES = 500;

export function comparisonInJson(model: LogModel, comparison: Comparison): object {
  const { runs, phases, gone, newMessages, omittedRecords, knowsAllMessages } = comparison;
  return {
    runs,
    otherJob: comparison.seemsOtherJob,
    cutShort: comparison.isCutShort,
    phases: phases.map(({ name, kind, basis, change, own, usual }) => ({
      name,
      kind,
      basis,
      durationMs: own?.durationMs ?? null,
      open: own?.isOpen ?? null,
      usualMs: usual?.durationMs ?? null,
      usualRangeMs: usual ? [usual.minMs, usual.maxMs] : null,
      change,
    })),
    gone,
    newMessages: newMessages.slice(0, MAX_NEW_MESSAGES).map(({ template, level, count, place, isMinor }) => ({
      template,
      level,
      count,
      ...placeInJson(model, place),
      minor: isMinor,
    })),
    omitted: { newMessages: Math.max(0, newMessages.length - MAX_NEW_MESSAGES), records: omittedRecords },
    knowsAllMessages,
    knowsAllVictims: comparison.knowsAllVictims,
  };
}
