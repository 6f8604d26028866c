// Inlay hints and code lenses. Editors drop both on large files, so nothing stands only here.
import type { CodeLens, InlayHint, Range } from 'vscode-languageserver';
import { trimToBudget } from '../analysis/budget';
import type { IndexedEntry } from '../model/entry-index';
import { ClientCommand, type Query } from '../protocol';
import { storageStall } from '../rules/catalogue/storage-stall';
import type { Place } from '../scan/entry';
import { joinParts } from '../words/phrases';
import { formatDuration } from '../words/time';
import { findingsInForce } from './findings-in-force';
import { describeLength } from './labels';
import { headerEndOf, pointAt, type LogDocument } from './log-document';

const MAX_HINTS = 1000;
const MAX_LENSES_OF_A_KIND = 250;

export function inlayHints(document: LogDocument, { start, end }: Range): InlayHint[] {
  const { model, index, settings } = document;
  const from = index.ordinalBefore(start.line, start.character);
  const to = index.ordinalBefore(end.line, end.character) + 1;
  const silences = new Map(model.silences.map(({ before, durationMs }) => [before.ordinal, durationMs]));
  const hints: InlayHint[] = [];
  for (const entry of index.between(from, to)) {
    if (hints.length >= MAX_HINTS) break;
    if (entry.line < start.line) continue;
    const silenceMs = settings.inlayHints.silences ? silences.get(entry.ordinal) : undefined;
    const hasTotal = settings.inlayHints.traceTotals && entry.traceMs >= 0;
    const label = joinParts(
      [
        hasTotal && formatDuration(entry.traceMs),
        !!silenceMs && `after ${formatDuration(silenceMs)} of silence`,
      ],
      ', ',
    );
    if (label) hints.push(hintAt(document, entry, label));
  }
  return hints;
}

/** After the header, since the end of a long line is out of sight. */
function hintAt(document: LogDocument, entry: IndexedEntry, label: string): InlayHint {
  const headerEnd = headerEndOf(document, entry);
  const position = { line: entry.line, character: headerEnd ?? entry.column };
  return { position, label, paddingLeft: headerEnd !== undefined, paddingRight: headerEnd === undefined };
}

export function codeLenses({ uri, model, settings }: LogDocument): CodeLens[] {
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

  const phases = settings.codeLens.phases && !model.isExcerpt ? [...model.phases] : [];
  trimToBudget(phases, MAX_LENSES_OF_A_KIND, ({ durationMs }) => durationMs);
  const stalls = settings.codeLens.stalls
    ? findingsInForce(model, settings).filter(({ rule }) => rule === storageStall)
    : [];
  return [
    ...phases.map((phase) =>
      lens(phase.start, `${phase.name} · ${describeLength(phase)}`, { phase: phase.start.ordinal }),
    ),
    ...stalls
      .slice(0, MAX_LENSES_OF_A_KIND)
      .map(({ place, title }) => lens(place, title, { findingId: place.ordinal })),
  ];
}
