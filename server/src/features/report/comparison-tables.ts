// The whole of a comparison with good runs.
import type { Comparison, PhaseChange } from '../../compare/comparison';
import type { LogModel } from '../../model/log-model';
import { formatCount } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { citationOf } from '../citations';
import { lengthOf } from '../short-answer/comparison';
import type { ReportTable } from '../text-layout';

const MAX_ROWS = 200;
const NOTABLE: readonly PhaseChange[] = ['slower', 'missing', 'added', 'faster'];

export function comparisonTables(model: LogModel): ReportTable[] {
  const { comparison } = model;
  return comparison ? [phaseTable(comparison), messageTable(model, comparison), goneTable(comparison)] : [];
}

function phaseTable({ phases }: Comparison): ReportTable {
  const rows = NOTABLE.flatMap((change) => phases.filter((phase) => phase.change === change)).map((phase) => {
    const { name, change, usual } = phase;
    const range =
      usual && usual.minMs < usual.maxMs
        ? `${formatDuration(usual.minMs)} to ${formatDuration(usual.maxMs)}`
        : '';
    return [change, name, lengthOf(phase), usual ? formatDuration(usual.durationMs) : '', range];
  });
  const headings = ['Change', 'Phase', 'Length', 'Usually', 'Range'];
  return { title: 'Phases that changed', headings, rightAligned: [2, 3], ...limited(rows) };
}

function messageTable(model: LogModel, { newMessages }: Comparison): ReportTable {
  const rows = newMessages.map(({ place, level, count, template }) => [
    citationOf(model, place).text,
    level,
    formatCount(count),
    template,
  ]);
  const headings = ['Where', 'Level', 'Count', 'Message'];
  return { title: 'Messages that no good run has', headings, rightAligned: [2], ...limited(rows) };
}

function goneTable({ gone, isCutShort }: Comparison): ReportTable {
  const rows = gone.map(({ severity, title }) => [severity, title]);
  const title = isCutShort
    ? 'Usual findings that are gone, or were not reached'
    : 'Usual findings that are gone';
  return { title, headings: ['Severity', 'Finding'], rightAligned: [], ...limited(rows) };
}

function limited(rows: ReportTable['rows']): Pick<ReportTable, 'rows' | 'footnote'> {
  const footnote =
    rows.length > MAX_ROWS ? `${formatCount(rows.length - MAX_ROWS)} more not shown.` : undefined;
  return { rows: rows.slice(0, MAX_ROWS), footnote };
}
