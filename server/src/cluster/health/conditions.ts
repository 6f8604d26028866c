import type { Condition } from '../../objects/parts/common';

export function conditionOf(
  { conditions }: { readonly conditions?: readonly Condition[] },
  type: string,
): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

/** Undefined where the view does not show it. */
export function holds(
  object: { readonly conditions?: readonly Condition[] },
  type: string,
): boolean | undefined {
  const condition = conditionOf(object, type);
  return condition && condition.status === 'True';
}
