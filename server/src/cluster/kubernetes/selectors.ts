// Label selectors, as k8s.io/apimachinery/pkg/labels matches and prints them.
import type { Labels } from '../../objects/parts/common';
import type { NodeSelectorTerm, Requirement, Selector } from '../../objects/parts/selector';

/** A Service's selector, or a pod's `nodeSelector`. */
export function selectorOf(labels: Labels): Selector {
  return Object.entries(labels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));
}

export function matchesSelector(selector: Selector, labels: Labels): boolean {
  return selector.every((requirement) => meets(requirement, labels));
}

export function meets({ key, operator, values }: Requirement, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  switch (operator) {
    case 'In':
      return values.includes(value);
    case 'NotIn':
      return !values.includes(value);
    case 'Exists':
      return true;
    case 'DoesNotExist':
      return false;
    case 'Gt':
      return Number(value) > Number(values[0]);
    case 'Lt':
      return Number(value) < Number(values[0]);
  }
}

/** One term is enough, and an empty term matches no node. */
export function matchesNodeTerms(terms: readonly NodeSelectorTerm[], name: string, labels: Labels): boolean {
  return terms.some(
    (term) =>
      term.labels.length + term.fields.length > 0 &&
      matchesSelector(term.labels, labels) &&
      matchesSelector(term.fields, { 'metadata.name': name }),
  );
}

/** As kubectl takes it: `app=web,tier in (a,b),!legacy`. */
export function formatSelector(selector: Selector): string {
  return selector.map(formatRequirement).join(',');
}

export function formatNodeTerms(terms: readonly NodeSelectorTerm[]): string {
  return terms.map(({ labels, fields }) => formatSelector([...labels, ...fields])).join(' or ');
}

function formatRequirement({ key, operator, values }: Requirement): string {
  const list = values.join(',');
  switch (operator) {
    case 'In':
      return values.length === 1 ? `${key}=${list}` : `${key} in (${list})`;
    case 'NotIn':
      return values.length === 1 ? `${key}!=${list}` : `${key} notin (${list})`;
    case 'Exists':
      return key;
    case 'DoesNotExist':
      return `!${key}`;
    case 'Gt':
      return `${key}>${list}`;
    case 'Lt':
      return `${key}<${list}`;
  }
}
