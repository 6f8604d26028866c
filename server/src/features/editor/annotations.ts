// Inlay hints and code lenses. Editors drop both on large files, so nothing stands only here.
import type { CodeLens, InlayHint, Range } from 'vscode-languageserver';
import { titleOfStall } from '../../diagnosis/words/traces';
import { stallOf, traceMsAt } from '../../model/log-model';
import { ClientCommand, type Query } from '../../protocol';
import type { Place, RecordRow } from '../../store/table';
import { joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { mostImportant } from '../budgets';
import { headerEndOf, pointAt, type LogDocument } from './log-document';
import { phaseAt } from './phase-at';

const MAX_HINTS = 1000;
const MAX_LENSES_OF_A_KIND = 250;

export function inlayHints(document: LogDocument, { start, end }: Range): InlayHint[] {
  const { model, settings } = document;
  const from = model.records.ordinalBefore(start.line, start.character);
  const to = model.records.ordinalBefore(end.line, end.character) + 1;
  const silences = new Map(model.silences.map(({ before, durationMs }) => [before.ordinal, durationMs]));
  const hints: InlayHint[] = [];
  for (const row of model.records.between(from, to)) {
    if (hints.length >= MAX_HINTS) break;
    if (row.line < start.line) continue;
    const silenceMs = settings.inlayHints.silences ? silences.get(row.ordinal) : undefined;
    const traceMs = settings.inlayHints.traceTotals ? traceMsAt(model, row) : NaN;
    const label = joinParts(
      [
        traceMs >= 0 && formatDuration(traceMs),
        !!silenceMs && `after ${formatDuration(silenceMs)} of silence`,
      ],
      ', ',
    );
    if (label) hints.push(hintAt(document, row, label));
  }
  return hints;
}

/** After the header, since the end of a long line is out of sight. */
function hintAt(document: LogDocument, row: RecordRow, label: string): InlayHint {
  const headerEnd = headerEndOf(document, row);
  const position = { line: row.line, character: headerEnd ?? row.column };
  return { position, label, paddingLeft: headerEnd !== undefined, paddingRight: headerEnd === undefined };
}

export function codeLenses(document: LogDocument): CodeLens[] {
  const { uri, model, settings } = document;
  // They would all pile up on the one line.
  if (model.totals.isFlattened) return [];
  const lens = (place: Place, title: string, query: Query): CodeLens => ({
    range: pointAt(place),
    // `$(…)` would draw an icon.
    command: {
      title: title.replaceAll('$(', '('),
      command: ClientCommand.openView,
      arguments: [uri, query, title],
    },
  });

  const phases =
    settings.codeLens.phases && !model.isExcerpt
      ? model.phases.filter(({ start }) => phaseAt(document, start))
      : [];
  const stalls = settings.codeLens.stalls ? model.findings.flatMap((finding) => stallOf(finding) ?? []) : [];
  return [
    ...mostImportant(phases, MAX_LENSES_OF_A_KIND, ({ durationMs }) => durationMs).flatMap(({ start }) => {
      const phase = phaseAt(document, start);
      return phase ? lens(start, `${phase.name} · ${phase.length}`, { phase: start.ordinal }) : [];
    }),
    ...stalls
      .slice(0, MAX_LENSES_OF_A_KIND)
      .map((stall) => lens(stall.first.place, titleOfStall(stall), { findingId: stall.first.place.ordinal })),
  ];
}
