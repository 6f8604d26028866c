// A run against a baseline.
import { intersection } from 'd3-array';
import type { ComparedPhase, Comparison } from './comparison';
import type { Templates } from './templates';
import { componentsOf, type Baseline } from './baseline';
import type { ComparableRun } from './comparable-run';
import { compareFindings, type FindingChanges } from './finding-changes';
import { findNewMessages } from './new-messages';
import { comparePhases, isCutShort } from './phase-changes';
import { timelineOf } from './timeline';

const NO_TEMPLATES: Templates = { counts: [], omittedRecords: 0 };

export function compareRun(
  run: ComparableRun,
  baseline: Baseline,
): Pick<FindingChanges, 'changes'> & { comparison: Comparison } {
  const { changes, gone, knowsAllVictims } = compareFindings(run, baseline);
  const own = run.templates ?? NO_TEMPLATES;
  const timeline = timelineOf(run.timedPhases);
  const phases = comparePhases(timeline, baseline);
  const components = componentsOf(run);
  const comparison: Comparison = {
    runs: baseline.runs,
    originMs: timeline[0]?.startMs ?? run.totals.startMs,
    phases,
    gone,
    knowsAllVictims,
    newMessages: findNewMessages(run, changes, own, baseline),
    omittedRecords: own.omittedRecords,
    knowsAllMessages: baseline.hasAllMessages,
    newComponents: components.filter((component) => !baseline.components.includes(component)),
    isCutShort: isCutShort(phases),
    seemsOtherJob:
      sharesLittle(components, baseline.components, 1) ||
      sharesLittle(
        installsOf(phases.filter(({ own }) => own)),
        installsOf(phases.filter(({ usual }) => usual)),
        2,
      ) ||
      sharesLittle(
        own.counts.map(({ template }) => template),
        baseline.messages,
        20,
      ),
  };
  return { changes, comparison };
}

/** Measured by the shorter list, since either run may have been cut short. Too short a list shows nothing. */
export function sharesLittle(ours: readonly string[], theirs: readonly string[], minLength: number): boolean {
  const shorter = Math.min(ours.length, theirs.length);
  return shorter >= minLength && intersection(ours, theirs).size <= shorter / 3;
}

function installsOf(phases: readonly ComparedPhase[]): string[] {
  return phases.flatMap(({ kind, name }) => (kind === 'install' ? name : []));
}
