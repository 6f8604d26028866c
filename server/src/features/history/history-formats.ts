// A history for programs, and for a bug tracker.
import type { History } from '../../protocol';
import { escapeMarkdown } from '../markdown';
import { tableBlocks } from '../report/markdown-report';
import { A_PAGE, historyTables } from './history-tables';

/** Fields may be added; none may be renamed or removed. */
export function historyInJson({
  summary,
  notices,
  runs,
  findings,
  installs,
  areStallsWorsening,
}: History): object {
  return {
    summary,
    notices,
    runs: runs.map(({ name, start, state, cause, stalls, stalledMs, seemsOtherJob }) => ({
      name,
      start,
      state,
      cause,
      stalls,
      stalledMs,
      otherJob: seemsOtherJob,
    })),
    findings: findings.map(({ key, title, severity, sightings, notReached, pattern, isEffect }) => ({
      key,
      title,
      severity,
      runs: sightings.map(({ run }) => run),
      notReached,
      pattern,
      effect: isEffect,
    })),
    installs: installs.map(({ name, lengths, medianMs, worsening }) => {
      const ended = new Map(lengths.filter(({ isOpen }) => !isOpen).map((length) => [length.run, length]));
      return {
        name,
        durationsMs: runs.map((_, run) => ended.get(run)?.durationMs ?? null),
        bases: runs.map((_, run) => ended.get(run)?.basis ?? null),
        medianMs,
        worsening: worsening !== undefined,
      };
    }),
    stallsWorsening: areStallsWorsening,
  };
}

export function historyInMarkdown(history: History): string {
  const [answer = '', ...context] = history.summary;
  const blocks = [
    '## History',
    `**${escapeMarkdown(answer)}**`,
    ...[...context, ...history.notices].map(escapeMarkdown),
    ...historyTables(history, A_PAGE).flatMap(tableBlocks),
  ];
  return `${blocks.join('\n\n')}\n`;
}
