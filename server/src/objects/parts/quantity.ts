import { objectOf, textOf } from '../values';

export interface Quantity {
  /** In cores, bytes or pieces. */
  readonly value: number;
  readonly text: string;
}

/** By the resource's name: `cpu`, `memory`, `requests.storage`, `nvidia.com/gpu`. */
export type Resources = Readonly<Record<string, Quantity>>;

const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)(?:([numkMGTPE])|([KMGTPE])i)?$/;
const DECIMAL_PREFIXES = 'num kMGTPE';
const BINARY_PREFIXES = ' KMGTPE';

export function quantityOf(value: unknown): Quantity | undefined {
  const [text, number, decimal = ' ', binary = ' '] = QUANTITY.exec(textOf(value) ?? '') ?? [];
  if (text === undefined) return undefined;
  const power = DECIMAL_PREFIXES.indexOf(decimal) - DECIMAL_PREFIXES.indexOf(' ');
  // Dividing keeps `700m` equal to `0.7`.
  const scaled = power < 0 ? Number(number) / 1000 ** -power : Number(number) * 1000 ** power;
  return Number.isFinite(scaled)
    ? { value: scaled * 1024 ** BINARY_PREFIXES.indexOf(binary), text }
    : undefined;
}

export function resourcesOf(value: unknown): Resources {
  return Object.fromEntries(
    Object.entries(objectOf(value)).flatMap(([name, text]) => {
      const quantity = quantityOf(text);
      return quantity ? [[name, quantity]] : [];
    }),
  );
}
