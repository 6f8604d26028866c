// A phase in a document. A bundle may have a better measure of it than the file alone.
import type { TimedPhase } from '../../cluster/installs/timed-phase';
import type { LogModel } from '../../model/log-model';
import { timedPhasesByStart } from '../../model/timed-phases';
import type { Place } from '../../store/table';
import { capitalise, joinParts } from '../../text/phrases';
import type { BundledDocument } from '../in-bundle';
import { escapeMarkdown } from '../markdown';
import { describePart, explainLength, formatLength, partTotalsOf } from '../phase-words';

const MAX_PARTS = 8;

/** The phase that begins at a record, and the model that it is of. */
export function phaseAt(
  { model, bundle }: BundledDocument,
  place: Place,
): { model: LogModel; phase: TimedPhase } | undefined {
  const bundled = bundle && timedPhasesByStart(bundle.model).get(bundle.ordinalOf(place) ?? -1);
  if (bundled) return { model: bundle.model, phase: bundled };
  const phase = timedPhasesByStart(model).get(place.ordinal);
  return phase && { model, phase };
}

/** As Markdown. */
export function explainPhaseAt(document: BundledDocument, place: Place): string | undefined {
  const found = document.model.isExcerpt ? undefined : phaseAt(document, place);
  const explanation = found && explainLength(found.model, found.phase);
  if (!explanation) return undefined;
  const { phase } = found;
  const parts = partTotalsOf(phase).slice(0, MAX_PARTS);
  return joinParts(
    [
      `**${escapeMarkdown(phase.name)}** begins here. ${escapeMarkdown(`${capitalise(formatLength(phase))}. ${explanation}`)}`,
      parts.map((part) => `- ${escapeMarkdown(describePart(part))}`).join('\n'),
    ],
    '\n\n',
  );
}
