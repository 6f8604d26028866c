export interface Quantity {
  /** In cores, bytes or pieces. */
  readonly value: number;
  readonly text: string;
}

/** By the resource's name: `cpu`, `memory`, `requests.storage`, `nvidia.com/gpu`. */
export type Resources = Readonly<Record<string, Quantity>>;
