// A history in a few sentences: is it a flake, since when, and what is getting worse?
import type { History, HistoryFinding } from '../../protocol';
import { asSentence, countOf, formatCount, joinParts, listOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';

export function redRunsOf({ sightings }: HistoryFinding): number {
  return sightings.filter(({ isCause }) => isCause).length;
}

export function summariseHistory(history: Omit<History, 'summary'>): string[] {
  const { runs, findings, installs, areStallsWorsening } = history;
  const red = runs.filter(({ state }) => state === 'failing').length;
  const incomplete = runs.filter(({ state }) => state === 'incomplete').length;
  const causes = findings.filter((finding) => redRunsOf(finding) > 0);
  const [main] = causes;
  const slower = installs.flatMap(({ name, worsening }) => (worsening ? `${name} (${worsening})` : []));
  const latest = runs.at(-1);
  const sentences = [
    joinParts([
      red === 0
        ? `None of ${countOf(runs.length, 'run')} is known to have failed.`
        : `${formatCount(red)} of ${countOf(runs.length, 'run')} failed${main ? `, with ${countOf(causes.length, 'cause')}` : ''}.`,
      incomplete > 0 && `Evidence was lost in ${countOf(incomplete, 'run')}.`,
    ]),
    main &&
      causes.length > 1 &&
      redRunsOf(main) > redRunsOf(causes[1] ?? main) &&
      `The most frequent: ${asSentence(main.title)}`,
    slower.length > 0 && `Getting slower: ${listOf(slower)}.`,
    areStallsWorsening &&
      latest &&
      `Storage stalls are getting worse: ${formatDuration(latest.stalledMs)} in ${latest.name}.`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}
