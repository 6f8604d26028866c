// The description of the line that was read last, in memory where JavaScript can read it.
import { Field } from './contract';

export const FIELDS = memory.data(Field.Count * 4, 4);

export function get(field: Field): i32 {
  return load<i32>(FIELDS + field * 4);
}

export function set(field: Field, value: i32): void {
  store<i32>(FIELDS + field * 4, value);
}
