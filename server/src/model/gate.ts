// Whether a run may pass in CI.
import { SEVERITY_RANK } from '../diagnosis/severity';
import type { LogModel } from './log-model';

export type Threshold = 'error' | 'warning';

/** What the good runs have too does not count. What was lost may have held anything. */
export function failsGate({ findings, losses }: LogModel, threshold: Threshold): boolean {
  return (
    losses.length > 0 ||
    findings.some(
      ({ severity, change }) => change !== 'known' && SEVERITY_RANK[severity] >= SEVERITY_RANK[threshold],
    )
  );
}
