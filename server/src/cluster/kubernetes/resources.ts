// What a pod costs, as the scheduler and quotas count it.
import type { Container } from '../../objects/parts/container';
import type { PodSpec } from '../../objects/parts/pod-spec';
import type { Resources } from '../../objects/parts/quantity';

/** In cores, bytes or pieces, by the resource's name. */
export type Amounts = ReadonlyMap<string, number>;

/** The API server gives a container that has only a limit a request of the same size. */
export function requestsOf({ requests, limits }: Container): Resources {
  return { ...limits, ...requests };
}

export function podRequests(spec: PodSpec): Amounts {
  return peakOf(spec, requestsOf);
}

export function podLimits(spec: PodSpec): Amounts {
  return peakOf(spec, ({ limits }) => limits ?? {});
}

/** Init containers run one at a time, each beside the sidecars that started before it. */
function peakOf(
  { containers = [], overhead = {} }: PodSpec,
  of: (container: Container) => Resources,
): Amounts {
  const running = new Map<string, number>();
  const peak = new Map<string, number>();
  for (const container of containers) {
    for (const [resource, { value }] of Object.entries(of(container))) {
      const total = (running.get(resource) ?? 0) + value;
      if (container.role !== 'init') running.set(resource, total);
      peak.set(resource, Math.max(peak.get(resource) ?? 0, total));
    }
  }
  for (const [resource, { value }] of Object.entries(overhead)) {
    peak.set(resource, (peak.get(resource) ?? 0) + value);
  }
  return peak;
}

/** Kubernetes counts in thousandths, and sums of fractions are not exact here. */
export function exceeds(amount: number, limit: number): boolean {
  return amount - limit > 0.0005;
}

const BYTE_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

/** As a manifest would have it: `250m`, `8`, `14.9Gi`. */
export function formatAmount(resource: string, amount: number): string {
  if (/memory|storage$|hugepages/.test(resource)) {
    const power = Math.min(Math.floor(Math.log2(Math.max(amount, 1)) / 10), BYTE_UNITS.length - 1);
    return `${Number((amount / 1024 ** power).toFixed(1))}${BYTE_UNITS[power] ?? ''}`;
  }
  const thousandths = Math.round(amount * 1000);
  return thousandths % 1000 === 0 ? String(thousandths / 1000) : `${thousandths}m`;
}
