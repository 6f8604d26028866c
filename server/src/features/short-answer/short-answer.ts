// The answer for a reader who has five minutes. Every surface lays this out, and none words its own.
import type { JudgedModel } from '../../model/judged';
import { masked, maskFor, type Mask } from '../../model/masking';
import type { ShortAnswer } from '../../protocol';
import { headlineOf } from '../answer';
import { describeComparison, firstNewMessages } from './comparison';
import { answerFindings } from './findings';
import { describeMissing, describeRead } from './input';
import { damageOf, notesOf } from './notes';
import { describeTimeSpent } from './time';

/** With a line or two for each, they leave the answer on one screen. */
export const DEFAULT_ROOM = 12;

export interface AnswerOptions {
  /** By default it masks credentials. */
  readonly mask?: Mask;
  /** How many findings may be listed. With Infinity nothing is folded or left out. */
  readonly room?: number;
}

export function shortAnswer(
  model: JudgedModel,
  { mask = maskFor(model), room = DEFAULT_ROOM }: AnswerOptions = {},
): ShortAnswer {
  const headline = headlineOf(model);
  const isWhole = room === Infinity;
  const answer: ShortAnswer = {
    state: model.verdict.state,
    headline,
    damage: damageOf(model, isWhole).filter((sentence) => !headline.includes(sentence)),
    ...answerFindings(model, room),
    comparison: describeComparison(model),
    newMessages: isWhole ? [] : firstNewMessages(model),
    time: describeTimeSpent(model),
    read: [...describeRead(model), ...describeMissing(model)],
    notes: notesOf(model, isWhole),
  };
  return masked(answer, mask);
}
