import { entryOf, valueIn, type Entry } from '../descriptions/entry';
import type { Common, PortReference } from '../parts/common';
import { selectorIn, selectorOf, type Selector } from '../parts/selector';
import { integerOf, listIn, objectOf, objectsOf, portOf, textOf, textsOf, timeOf } from '../values';
import type { KindReader } from './kind';

/** A selector that is missing here is not set. */
export interface PolicyPeer {
  readonly podSelector?: Selector;
  readonly namespaceSelector?: Selector;
  readonly cidr?: string;
  readonly except?: readonly string[];
}

export interface PolicyPort {
  readonly protocol: string;
  /** Without one, every port. */
  readonly port?: PortReference;
  readonly endPort?: number;
}

/** An empty list allows every peer, or every port. */
export interface PolicyRule {
  readonly peers: readonly PolicyPeer[];
  readonly ports: readonly PolicyPort[];
}

export interface NetworkPolicy extends Common<'NetworkPolicy'> {
  readonly podSelector?: Selector;
  /** `Ingress` and `Egress`: the directions in which only what a rule allows may pass. */
  readonly policyTypes?: readonly string[];
  readonly ingress?: readonly PolicyRule[];
  readonly egress?: readonly PolicyRule[];
}

const PORT = /^(?:(\d+)-(\d+)|([^/]+))\/(\w+)$/;

export const networkPolicy: KindReader<NetworkPolicy> = {
  kind: 'NetworkPolicy',
  groups: ['networking.k8s.io', 'extensions'],
  shortNames: ['netpol'],
  document({ spec }) {
    const [stated, egress] = [textsOf(spec.policyTypes), rulesOf(spec.egress, 'to')];
    return {
      podSelector: selectorOf(spec.podSelector) ?? [],
      policyTypes: stated.length > 0 ? stated : egress.length > 0 ? ['Ingress', 'Egress'] : ['Ingress'],
      ingress: rulesOf(spec.ingress, 'from'),
      egress,
    };
  },
  description: {
    field: /^Created on$/,
    read(root) {
      const spec = entryOf(root, 'Spec');
      return {
        // `2026-03-16 22:09:13 +0800 CST`
        createdMs: timeOf(valueIn(root, 'Created on')?.split(' ').slice(0, 3).join(' ')),
        podSelector: selectorIn(valueIn(spec, 'PodSelector')),
        policyTypes: listIn(valueIn(spec, 'Policy Types')),
        ingress: spec && describedRules(entryOf(spec, 'Allowing ingress traffic')),
        egress: spec && describedRules(entryOf(spec, 'Allowing egress traffic')),
      };
    },
  },
  table: { columns: /^POD-SELECTOR/, read: (row) => ({ podSelector: selectorIn(row['POD-SELECTOR']) }) },
};

function rulesOf(rules: unknown, direction: 'from' | 'to'): PolicyRule[] {
  return objectsOf(rules).map((rule) => ({
    peers: objectsOf(rule[direction]).map(({ podSelector, namespaceSelector, ipBlock }) => ({
      podSelector: selectorOf(podSelector),
      namespaceSelector: selectorOf(namespaceSelector),
      cidr: textOf(objectOf(ipBlock).cidr),
      except: ipBlock ? textsOf(objectOf(ipBlock).except) : undefined,
    })),
    ports: objectsOf(rule.ports).map(({ protocol, port, endPort }) => ({
      protocol: textOf(protocol) ?? 'TCP',
      port: portOf(port),
      endPort: integerOf(endPort),
    })),
  }));
}

/** A line of dashes stands between two rules. */
function describedRules(section: Entry | undefined): PolicyRule[] {
  const rules: Entry[][] = [[]];
  for (const entry of section?.entries ?? []) {
    if (entry.text.startsWith('--')) rules.push([]);
    else if (entry.key) rules.at(-1)?.push(entry);
  }
  return rules
    .filter((entries) => entries.length > 0)
    .map((entries) => ({
      peers: entries
        .filter(({ key, value }) => (key === 'From' || key === 'To') && !value)
        .map(describedPeer),
      ports: entries.flatMap(({ value }) => {
        const [, first, last, port = first, protocol] = PORT.exec(value) ?? [];
        return protocol ? { protocol, port: portOf(port), endPort: integerOf(last) } : [];
      }),
    }));
}

function describedPeer(peer: Entry): PolicyPeer {
  const block = entryOf(peer, 'IPBlock');
  return {
    podSelector: selectorIn(valueIn(peer, 'PodSelector')),
    namespaceSelector: selectorIn(valueIn(peer, 'NamespaceSelector')),
    cidr: valueIn(block, 'CIDR'),
    except: listIn(valueIn(block, 'Except')),
  };
}
