// A model as a good run, and against good runs.
import { baselineOfRun, type Baseline } from '../compare/baseline';
import type { ComparableRun } from '../compare/comparable-run';
import { compareRun } from '../compare/compare-run';
import { symptoms } from '../rules/symptoms';
import type { Bundle } from './bundle';
import { nodeNamesOf, type LogModel } from './log-model';
import type { Templates } from './templates';
import { timedPhasesOf } from './timed-phases';
import { groundsOf, verdictOn } from './verdict';

/** Of one run that was read `withTemplates`. */
export function baselineOf({ model, templates }: Pick<Bundle, 'model' | 'templates'>): Baseline {
  return baselineOfRun(comparable(model, templates));
}

/** Sets each finding's `change`, and the model's `comparison`. Settings may be applied before or after. */
export function compared(model: LogModel, templates: Templates | undefined, baseline: Baseline): LogModel {
  const { findings, comparison } = compareRun(comparable(model, templates), baseline);
  return { ...model, ...verdictOn({ ...groundsOf(model), findings }), comparison };
}

function comparable(model: LogModel, templates: Templates | undefined): ComparableRun {
  return {
    ...model,
    findings: groundsOf(model).findings,
    timedPhases: timedPhasesOf(model),
    templates,
    nodeNames: nodeNamesOf(model),
    isNoise: (ordinal) => !!model.tableOf(symptoms).factOf(ordinal)?.isNoise,
  };
}
