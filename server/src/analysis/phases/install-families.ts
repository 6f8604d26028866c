// A product may spread over several namespaces that all begin with its name.
import { MINUTE_MS } from '../../text/time';
import type { Evidence } from './evidence';
import { commonPrefix, couldNameProduct, wordsOf } from './install-words';
import { findRecent } from './nearby';
import type { Install } from './service-installs';

const MAX_GAP_MS = MINUTE_MS;

export function mergeFamilies(installs: readonly Install[]): Install[] {
  const merged: Install[] = [];
  for (const install of installs) {
    const lead = wordsOf(install.name)[0] ?? '';
    const isKin = (other: Install): boolean =>
      isSoonAfter(other, install) &&
      other.namespace !== install.namespace &&
      isNamedAfter(lead, other.namespace) &&
      isNamedAfter(lead, other.name);
    const kin =
      isNamedAfter(lead, install.namespace) && couldNameProduct(lead) ? findRecent(merged, isKin) : undefined;
    if (kin) absorb(kin, install);
    else merged.push(install);
  }
  return merged;
}

function isNamedAfter(word: string, name = ''): boolean {
  return name.startsWith(word) && (name.length === word.length || name[word.length] === '-');
}

function isSoonAfter(earlier: Install, later: Install): boolean {
  const gapMs = (later.services[0]?.place.timeMs ?? NaN) - (earlier.services.at(-1)?.place.timeMs ?? NaN);
  return Math.abs(gapMs) <= MAX_GAP_MS;
}

function absorb(install: Install, other: Install): void {
  const inFileOrder = (a: Evidence, b: Evidence): number => a.place.ordinal - b.place.ordinal;
  install.name = commonPrefix([wordsOf(install.name), wordsOf(other.name)]);
  install.services.push(...other.services);
  install.services.sort(inFileOrder);
  install.groups.push(...other.groups);
  install.groups.sort(inFileOrder);
  install.releases.push(...other.releases);
}
