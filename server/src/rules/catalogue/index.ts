import type { Rule } from '../rule';
import { ADD_ONS } from './add-ons';
import { ADMISSION } from './admission';
import { CONTROL_PLANE } from './control-plane';
import { ETCD } from './etcd';
import { HARMLESS } from './harmless';
import { INSTALLERS } from './installers';
import { PROGRAMS } from './programs';
import { NETWORK } from './network';
import { NODES } from './nodes';
import { OTHER } from './other';
import { PODS } from './pods';
import { PROCESS } from './process';
import { REQUESTS } from './requests';
import { SCHEDULING } from './scheduling';
import { SERVICES } from './services';
import { STORAGE } from './storage';
import { WORKLOADS } from './workloads';

/** Patterns are tried in this order, so that what failed stands before the general errors that it quotes. */
export const FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  harmless: HARMLESS,
  process: PROCESS,
  installers: INSTALLERS,
  admission: ADMISSION,
  nodes: NODES,
  pods: PODS,
  scheduling: SCHEDULING,
  storage: STORAGE,
  services: SERVICES,
  workloads: WORKLOADS,
  'add-ons': ADD_ONS,
  network: NETWORK,
  etcd: ETCD,
  'control-plane': CONTROL_PLANE,
  programs: PROGRAMS,
  requests: REQUESTS,
  other: OTHER,
};

export const ALL_RULES: readonly Rule[] = Object.values(FAMILIES).flat();

const RULES_BY_ID = new Map(ALL_RULES.map((rule) => [rule.id, rule]));

export function findRule(id: string): Rule | undefined {
  return RULES_BY_ID.get(id);
}
