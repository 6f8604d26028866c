import { resourceOf } from '../../objects/kinds/names';
import { ALL_NAMESPACES, type Listing } from '../../objects/statement';
import type { Inventory } from './inventory';

export function indexListings(listings: readonly Listing[]): Inventory['isListed'] {
  const keysOf = (isDamaged: boolean): Set<string> =>
    new Set(
      listings
        .filter((one) => !!one.isDamaged === isDamaged)
        .map(({ resource, namespace = '' }) => `${resource} ${namespace}`),
    );
  const [whole, damaged] = [keysOf(false), keysOf(true)];
  return (kind, namespace) => {
    const keys = [namespace, ALL_NAMESPACES].map((one) => `${resourceOf(kind)} ${one}`);
    return keys.some((key) => whole.has(key)) && !keys.some((key) => damaged.has(key));
  };
}
