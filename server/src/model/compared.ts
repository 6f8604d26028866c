// A model as a good run, and against good runs.
import { baselineOfRun, type Baseline } from '../compare/baseline';
import type { ComparableRun } from '../compare/comparable-run';
import { compareRun } from '../compare/compare-run';
import { symptoms } from '../rules/matching/symptoms';
import type { Bundle } from './bundle';
import { allFindingsOf, underPolicy, type LogModel } from './log-model';
import type { Templates } from '../compare/templates';
import { timedPhasesOf } from './timed-phases';

/** Of one run that was read `withTemplates`. */
export function baselineOf({ model, templates }: Pick<Bundle, 'model' | 'templates'>): Baseline {
  return baselineOfRun(comparable(model, templates));
}

/** Sets each finding's `change`, and the model's `comparison`. Settings may be applied before or after. */
export function compared(model: LogModel, templates: Templates | undefined, baseline: Baseline): LogModel {
  const { changes, comparison } = compareRun(comparable(model, templates), baseline);
  return { ...underPolicy(model, { changes }), comparison };
}

function comparable(model: LogModel, templates: Templates | undefined): ComparableRun {
  return {
    ...model,
    timedPhases: timedPhasesOf(model),
    findings: allFindingsOf(model),
    templates,
    isNoise: (ordinal) => !!model.tableOf(symptoms).factOf(ordinal)?.isNoise,
  };
}
