import { redRunsOf } from '../../features/history/history-summary';
import type { History, HistoryFinding, HistoryInstall, HistoryRun, Spot } from '../../protocol';
import { countOf, joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { COMMON, pathList } from '../arguments';
import { BUDGET, pageOf } from '../page';
import { defineTool } from '../tool';

export const history = defineTool({
  name: 'history',
  title: 'Is it a flake?',
  description: 'Says what made many runs of one job fail, since when, and which installs are getting slower.',
  budget: BUDGET,
  takes: {
    paths: pathList('A list of runs, each one log, folder, archive or saved JSON report.'),
    ...COMMON,
  },
  async answer({ offset, ...input }, reader, watch) {
    const read = await reader.history(input, watch);
    const { summary, notices, findings, installs, runs } = read;
    const items = [
      ...findings.filter(({ isEffect }) => !isEffect).map((finding) => findingText(read, finding)),
      ...installs.map((install) => installText(read, install)),
      ...runs.toReversed().map(runText),
    ];
    return pageOf({
      heading: [...summary, ...notices].map(oneLine),
      items: items.map(oneLine),
      offset,
      next: 'For the cause of one run and its evidence, call report with that run alone.',
    });
  },
});

function findingText(read: History, finding: HistoryFinding): string {
  const { title, severity, note, sightings, notReached } = finding;
  const red = redRunsOf(finding);
  const facts = [
    `Seen in ${sightings.length} of ${countOf(read.runs.length - notReached.length, 'run')}`,
    red > 0 && `failed ${countOf(red, 'run')}`,
    note,
    citeLatest(read, sightings),
  ];
  return `${severity}: ${title}. ${joinParts(facts, '; ')}`;
}

function installText(read: History, { name, usual, worsening, lengths }: HistoryInstall): string {
  return `Install ${name}: ${joinParts([usual, worsening && `getting slower, ${worsening}`, citeLatest(read, lengths)], '; ')}`;
}

function runText({ name, start, state, stalls }: HistoryRun): string {
  return `Run ${name}: ${joinParts([state, start !== null && `began ${start}`, stalls > 0 && countOf(stalls, 'storage stall')], '; ')}`;
}

function citeLatest(
  { runs }: History,
  seen: readonly { readonly run: number; readonly spot: Spot }[],
): string | undefined {
  const latest = seen.at(-1);
  return (
    latest &&
    `latest at ${joinParts([runs[latest.run]?.name, latest.spot.path], ', ')}:${latest.spot.line + 1}`
  );
}
