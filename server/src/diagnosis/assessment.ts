// Each fault, judged: whether it ended, how severe it is, and what caused it. No setting changes these.
import type { Cluster } from '../cluster/cluster';
import type { Fault } from '../rules/fault';
import { findCauses } from './causes';
import { identifier, type Identity } from './identity';
import { outcomeOf, type Outcome } from './outcome';
import { gravityOf, type Gravity } from './severity';

export interface Assessment extends Gravity, Identity {
  readonly fault: Fault;
  readonly outcome: Outcome;
  readonly cause: Fault | undefined;
}

export function assess(faults: readonly Fault[], cluster: Cluster): Assessment[] {
  const judged = faults.map((fault) => {
    const outcome = outcomeOf(fault, cluster);
    return { fault, outcome, ...gravityOf(fault, outcome, cluster) };
  });
  const causes = findCauses(judged, cluster);
  const identityOf = identifier(faults, cluster);
  return judged.map((one) => ({ cause: causes.get(one.fault), ...one, ...identityOf(one.fault) }));
}
