// A phase in a document. A bundle may have a better measure of it than the file alone.
import type { Span } from '../../analysis/run';
import type { TimedPhase } from '../../cluster/installs/timed-phase';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import { timedPhasesByStart } from '../../model/timed-phases';
import type { Place } from '../../store/table';
import { capitalise, joinParts } from '../../text/phrases';
import { escapeMarkdown } from '../markdown';
import { describeLength, describePart, explainLength, formatLength, partTotalsOf } from '../phase-words';
import type { LogDocument, PhaseWords } from './log-document';

const MAX_PARTS = 8;

const wordsIn = memoise((model: LogModel) =>
  memoise((phase: TimedPhase): PhaseWords => ({
    name: phase.name,
    length: describeLength(phase),
    explanation: explain(model, phase),
  })),
);

/** The phase that begins at a record. */
export function phaseAt({ model, inBundle }: LogDocument, { ordinal }: Place): PhaseWords | undefined {
  const own = timedPhasesByStart(model).get(ordinal);
  return inBundle?.phases.get(ordinal) ?? (own && wordsIn(model)(own));
}

/** Those that begin in a span, with its first record counted as zero. */
export function phasesIn(model: LogModel, { from, to }: Span): Map<number, PhaseWords> {
  const phases = new Map<number, PhaseWords>();
  for (const [ordinal, phase] of timedPhasesByStart(model))
    if (ordinal >= from && ordinal < to) phases.set(ordinal - from, wordsIn(model)(phase));
  return phases;
}

function explain(model: LogModel, phase: TimedPhase): string | undefined {
  const explanation = explainLength(model, phase);
  if (!explanation) return undefined;
  const parts = partTotalsOf(phase).slice(0, MAX_PARTS);
  return joinParts(
    [
      `**${escapeMarkdown(phase.name)}** begins here. ${escapeMarkdown(`${capitalise(formatLength(phase))}. ${explanation}`)}`,
      parts.map((part) => `- ${escapeMarkdown(describePart(part))}`).join('\n'),
    ],
    '\n\n',
  );
}
