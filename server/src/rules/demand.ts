// A mismatch is an error if something suffers from it, and a warning at most if nothing meets it.
import type { FailedCall } from '../cluster/checks/calls';
import type { Demand } from '../cluster/checks/services';
import type { Entity } from '../cluster/entity';
import type { Need } from '../facts/needs';
import type { Severity } from '../protocol';
import type { Related } from './check';

/** `isCertain`: no call can get through, so whoever is set to make one suffers, whether or not it says so. */
export function severityBy({ calls, routes, failures }: Demand, isCertain: boolean): Severity {
  return failures.length > 0 || (isCertain && calls.length + routes.length > 0) ? 'error' : 'warning';
}

export function evidenceOf({ failures: [failure] }: { readonly failures: readonly FailedCall[] }): Related[] {
  return failure ? [{ place: failure.place, note: `A call by ${failure.caller.name} that failed` }] : [];
}

/** A pod whose own calls fail may die of that, or never become ready. */
export function brokenFor(pod: Entity, failures: readonly FailedCall[]): Need[] {
  return failures.some(({ caller }) => caller === pod) ? ['service', 'running', 'readiness'] : ['service'];
}
