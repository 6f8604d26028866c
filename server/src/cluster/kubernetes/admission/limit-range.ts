// What a LimitRange adds to a pod, and what it refuses.
import type { Limit } from '../../../objects/kinds/limit-range';
import type { PodSpec } from '../../../objects/parts/pod-spec';
import type { Resources } from '../../../objects/parts/quantity';
import { exceeds, formatAmount, podLimits, podRequests, requestsOf, type Amounts } from '../resources';

export function withDefaults(spec: PodSpec, limits: readonly Limit[]): PodSpec {
  return limits
    .filter(({ type }) => type === 'Container')
    .reduce(
      (pod, { defaultLimit, defaultRequest }) => ({
        ...pod,
        containers: pod.containers?.map((container) => ({
          ...container,
          requests: { ...defaultRequest, ...requestsOf(container) },
          limits: { ...defaultLimit, ...container.limits },
        })),
      }),
      spec,
    );
}

/** The first breach, in words such as `the memory limit of 2Gi is above the maximum of 1Gi per Container`. */
export function breachByPod(limit: Limit, spec: PodSpec): string | undefined {
  if (limit.type === 'Pod') return breachOf(limit, podRequests(spec), podLimits(spec));
  if (limit.type !== 'Container') return undefined;
  return (spec.containers ?? [])
    .map((container) => breachOf(limit, amountsOf(requestsOf(container)), amountsOf(container.limits ?? {})))
    .find(Boolean);
}

export function breachByClaim(limit: Limit, bytes: number): string | undefined {
  return limit.type === 'PersistentVolumeClaim'
    ? breachOf(limit, new Map([['storage', bytes]]), new Map())
    : undefined;
}

function breachOf(
  { type, min, max, maxRatio }: Limit,
  requests: Amounts,
  limits: Amounts,
): string | undefined {
  const sides = [['request', requests] as const, ['limit', limits] as const];
  for (const [side, amounts] of sides) {
    for (const [resource, amount] of amounts) {
      const [least, most] = [min[resource], max[resource]];
      const stated = `the ${resource} ${side} of ${formatAmount(resource, amount)}`;
      if (least && exceeds(least.value, amount))
        return `${stated} is below the minimum of ${least.text} per ${type}`;
      if (most && exceeds(amount, most.value))
        return `${stated} is above the maximum of ${most.text} per ${type}`;
    }
  }
  for (const [resource, ratio] of Object.entries(maxRatio)) {
    const [request, limit] = [requests.get(resource), limits.get(resource)];
    if (request && limit && exceeds(limit / request, ratio.value)) {
      return `the ${resource} limit is more than ${ratio.text} times the request`;
    }
  }
  return undefined;
}

function amountsOf(resources: Resources): Amounts {
  return new Map(Object.entries(resources).map(([resource, { value }]) => [resource, value]));
}
