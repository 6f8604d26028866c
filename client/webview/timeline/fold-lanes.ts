import type { OverviewLane } from '../../../server/src/protocol';

const FEW = 12;
const MAX_WITH_FINDINGS = 12;
const MAX_SHOWN = 20;

/** The lanes to show at first: those with findings, and the control plane. A few are all shown. */
export function foldLanes(lanes: readonly OverviewLane[]): Record<'first' | 'rest', readonly OverviewLane[]> {
  if (lanes.length <= FEW) return { first: lanes, rest: [] };
  const withFindings = lanes.filter(({ marks }) => marks.length > 0).slice(0, MAX_WITH_FINDINGS);
  const wanted = new Set([...withFindings, ...lanes.filter(({ isControlPlane }) => isControlPlane)]);
  const first = wanted.size > 0 ? [...wanted].slice(0, MAX_SHOWN) : lanes.slice(0, FEW);
  return { first, rest: lanes.filter((lane) => !first.includes(lane)) };
}
