import type { Overview, OverviewPhase } from '../../../server/src/protocol';

export function hasComponentLanes({ isBundle, lanes }: Overview): boolean {
  return isBundle || lanes.length > 0;
}

/** In a bundle every container starts up and is active, which its lane shows already. */
export function phasesOf(overview: Overview): readonly OverviewPhase[] {
  const { phases } = overview;
  return hasComponentLanes(overview) ? phases.filter(({ kind }) => kind === 'install') : phases;
}
