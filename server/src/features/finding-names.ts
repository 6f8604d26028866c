// What a reader calls a finding: its id, which is its place in this report, or its key, which lasts.
import type { Finding } from '../diagnosis/finding';
import type { LogModel } from '../model/log-model';
import { memoise } from '../store/memoise';

const positionsOf = memoise(
  ({ findings }: LogModel) => new Map(findings.map(({ id }, index) => [id, index])),
);

/** `F1` */
export function idOf(model: LogModel, { id }: Finding): string {
  return `F${(positionsOf(model).get(id) ?? NaN) + 1}`;
}
