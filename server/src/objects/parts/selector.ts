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
