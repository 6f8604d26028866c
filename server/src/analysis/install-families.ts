// A product may spread over several namespaces that all begin with its name.
import { MINUTE_MS } from '../words/time';
import type { Evidence } from './evidence';
import { commonOpening, couldNameProduct, wordsOf } from './install-words';
import type { Install } from './service-installs';

const MAX_GAP_MS = MINUTE_MS;
const NEIGHBOURS = 32;

export function mergeFamilies(installs: readonly Install[]): Install[] {
  const merged: Install[] = [];
  for (const install of installs) {
    const [lead = ''] = wordsOf(install.name);
    const isNamed = (name: string | undefined): boolean => `${name}-`.startsWith(`${lead}-`);
    const isKin = (other: Install): boolean =>
      other.namespace !== install.namespace &&
      isNamed(other.namespace) &&
      isNamed(other.name) &&
      isSoonAfter(other, install);
    const kin =
      couldNameProduct(lead) && isNamed(install.namespace)
        ? merged.slice(-NEIGHBOURS).findLast(isKin)
        : undefined;
    if (kin) absorb(kin, install);
    else merged.push(install);
  }
  return merged;
}

function isSoonAfter(earlier: Install, later: Install): boolean {
  const gapMs = (later.services[0]?.place.timeMs ?? NaN) - (earlier.services.at(-1)?.place.timeMs ?? NaN);
  return Math.abs(gapMs) <= MAX_GAP_MS;
}

function absorb(install: Install, other: Install): void {
  const inFileOrder = (a: Evidence, b: Evidence): number => a.place.ordinal - b.place.ordinal;
  install.name = commonOpening([wordsOf(install.name), wordsOf(other.name)]).join('-');
  install.services.push(...other.services);
  install.services.sort(inFileOrder);
  install.groups.push(...other.groups);
  install.groups.sort(inFileOrder);
  install.releases.push(...other.releases);
}
