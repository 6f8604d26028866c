// What a CI page lists: each finding that follows from no other, with its effects folded into it.
import { group } from 'd3-array';
import { isProblem, type Finding } from '../../diagnosis/finding';
import { reaches, type Threshold } from '../../model/gate';
import { causeOf, pathOf, type LogModel } from '../../model/log-model';
import { masked, type Mask } from '../../model/masking';
import { countOf, joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { described } from '../budgets';
import { pathAndLineOf } from '../citations';
import { idOf } from '../finding-names';
import { nextStepOf } from '../short-answer/findings';

export interface Root {
  readonly finding: Finding;
  readonly effects: readonly Finding[];
  /** The gravest `--fail-on` that it or an effect fails. It fails none if it is minor, or the good runs have it too. */
  readonly fails: Threshold | undefined;
}

export interface RootWords {
  readonly id: string;
  readonly title: string;
  readonly path: string;
  /** The whole finding, its evidence, its next step and its effects. */
  readonly lines: readonly string[];
}

const THRESHOLDS = ['error', 'warning'] as const;
const MAX_EFFECTS = 8;

export function rootsOf(model: LogModel): Root[] {
  const rootOf = (finding: Finding): Finding => {
    const cause = causeOf(model, finding);
    return cause ? rootOf(cause) : finding;
  };
  return Array.from(group(model.findings, rootOf), ([finding, family]) => ({
    finding,
    effects: family.filter((one) => one !== finding && isProblem(one)),
    fails: THRESHOLDS.find((threshold) => family.some((one) => reaches(model, one, threshold))),
  }));
}

export function wordsOf(model: LogModel, { finding, effects }: Root, mask: Mask): RootWords {
  const { title, message } = described(model, finding);
  const next = isProblem(finding) ? nextStepOf(model, finding) : undefined;
  const { rule, severity, change, place } = finding;
  const lines = [
    message,
    `${joinParts([change, severity])} (${rule.id}) at ${model.isBundle ? '' : 'line '}${pathAndLineOf(model, place)}`,
    next && `Next: ${next.text}`,
    next?.command,
    ...effects.slice(0, MAX_EFFECTS).map((one) => `└ ${idOf(model, one)} ${described(model, one).title}`),
    effects.length > MAX_EFFECTS && `└ and ${countOf(effects.length - MAX_EFFECTS, 'more effect')}`,
  ].flatMap((line) => line || []);
  const words = { id: idOf(model, finding), title, path: pathOf(model, place), lines };
  return masked(words, (text) => oneLine(mask(text)));
}

export const LOST_EVIDENCE = 'Evidence was lost';
const MAX_LOSSES = 10;

export function describeLosses({ losses }: LogModel, mask: Mask): string[] {
  return [
    ...losses.slice(0, MAX_LOSSES).map(({ message }) => oneLine(mask(message))),
    ...(losses.length > MAX_LOSSES ? [`And ${countOf(losses.length - MAX_LOSSES, 'more file')}.`] : []),
  ];
}
