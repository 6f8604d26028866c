// What the checks of admission share.
import { refusalsIn } from '../cluster/checks/admission';
import type { Refusal } from '../cluster/kubernetes/admission/refusal';
import type { Check, Found } from './check';

interface Refused {
  readonly namespace: string | undefined;
  /** `Service cart`, or `the pods of cart`. */
  readonly what: string;
}

export function checkingRefusals<By extends Refusal['by']>(
  plugins: readonly By[],
  describe: (refusal: Extract<Refusal, { by: By }>, refused: Refused) => Found,
): Check {
  return function* (cluster) {
    for (const { refusal, known, victim, isAbsent, said } of refusalsIn(cluster).values()) {
      if (!plugins.some((by) => by === refusal.by)) continue;
      const what = isAbsent ? `${victim.kind} ${victim.name}` : `the pods of ${victim.name}`;
      yield [
        known,
        {
          victim,
          reason: said?.message,
          place: said?.place,
          detail: isAbsent ? `${what} does not exist, though it is asked for.` : undefined,
          follows: [],
          breaks: isAbsent ? ['service'] : ['admission'],
          ...describe(refusal as Extract<Refusal, { by: By }>, { namespace: victim.namespace, what }),
        },
      ];
    }
  };
}
