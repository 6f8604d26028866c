import type { Overview, Severity, VerdictState } from '../../../server/src/protocol';

interface Look {
  readonly word: string;
  readonly icon: string;
  readonly severity: Severity | undefined;
}

const LOOKS: Record<VerdictState, Look> = {
  failing: { word: 'Failing', icon: 'flame', severity: 'error' },
  incomplete: { word: 'Incomplete', icon: 'question', severity: 'warning' },
  problems: { word: 'Problems', icon: 'warning', severity: 'warning' },
  clean: { word: 'Clean', icon: 'pass', severity: undefined },
};

/** The same on every surface. Text in which nothing was recognised is not called clean. */
export function lookOf({ answer: { state }, isEmpty }: Overview): Look {
  return isEmpty && state === 'clean'
    ? { word: 'No records', icon: 'circle-slash', severity: undefined }
    : LOOKS[state];
}
