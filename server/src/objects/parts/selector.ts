import { isJsonObject } from '../../scan/json-record';
import { labelsOf, listIn, objectOf, objectsOf, textOf, textsOf } from '../values';

export interface Requirement {
  readonly key: string;
  readonly operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  readonly values: readonly string[];
}

/** All must hold, so an empty one selects everything. `matchLabels` are `In` with one value. */
export type Selector = readonly Requirement[];

/** One way for a node to qualify. */
export interface NodeSelectorTerm {
  readonly labels: Selector;
  /** Of `metadata.name`. */
  readonly fields: Selector;
}

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'] as const;
const WRITTEN_REQUIREMENT =
  /(!?)([\w./-]+)(?:(!?)==?([\w.-]*)| (in|notin|exists|doesnotexist|gt|lt)\b(?: [([]([\w., -]*))?)?/g;

export function selectorOf(value: unknown): Selector | undefined {
  if (!isJsonObject(value)) return undefined;
  const labels = Object.entries(labelsOf(value.matchLabels));
  return [
    ...labels.map(([key, label]): Requirement => ({ key, operator: 'In', values: [label] })),
    ...requirementsOf(value.matchExpressions),
  ];
}

/** `app=web,tier in (a,b),!canary`, or a volume's `zone in [a, b]`. */
export function selectorIn(text: string | undefined): Selector | undefined {
  if (text === undefined) return undefined;
  const written = text.startsWith('<') ? [] : [...text.matchAll(WRITTEN_REQUIREMENT)];
  return written.map(([, isAbsent, key = '', isUnequal, value, word, values]) => {
    if (value !== undefined) return { key, operator: isUnequal ? 'NotIn' : 'In', values: [value] };
    const operator = OPERATORS.find((one) => one.toLowerCase() === word);
    return {
      key,
      operator: operator ?? (isAbsent ? 'DoesNotExist' : 'Exists'),
      values: listIn(values) ?? [],
    };
  });
}

export function nodeTermsOf(nodeSelector: unknown): NodeSelectorTerm[] {
  return objectsOf(objectOf(nodeSelector).nodeSelectorTerms).map((term) => ({
    labels: requirementsOf(term.matchExpressions),
    fields: requirementsOf(term.matchFields),
  }));
}

function requirementsOf(value: unknown): Requirement[] {
  return objectsOf(value).map((requirement) => ({
    key: textOf(requirement.key) ?? '',
    operator: OPERATORS.find((one) => one === requirement.operator) ?? 'In',
    values: textsOf(requirement.values),
  }));
}
