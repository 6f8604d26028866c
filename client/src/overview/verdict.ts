import type { Overview, Severity } from '../../../server/src/protocol';

interface Look {
  readonly word: string;
  readonly icon: string;
  readonly severity: Severity | undefined;
}

const LOOKS: Record<Overview['verdict'], Look> = {
  failing: { word: 'Failing', icon: 'flame', severity: 'error' },
  incomplete: { word: 'Incomplete', icon: 'question', severity: 'warning' },
  problems: { word: 'Problems', icon: 'warning', severity: 'warning' },
  clean: { word: 'Clean', icon: 'pass', severity: undefined },
};

/** The same on every surface. Text in which nothing was recognised is not called clean. */
export function lookOf({ verdict, isEmpty }: Overview): Look {
  return isEmpty && verdict === 'clean'
    ? { word: 'No records', icon: 'circle-slash', severity: undefined }
    : LOOKS[verdict];
}
