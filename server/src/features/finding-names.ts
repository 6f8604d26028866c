// What a reader calls a finding: its id, which is its place in this report, or its key, which lasts.
import { didYouMean, nearestTo, quoted } from '../config/wording';
import type { Finding } from '../diagnosis/finding';
import type { LogModel } from '../model/log-model';
import { ALL_RULES } from '../rules/catalogue';
import { memoise } from '../store/memoise';
import { UserError } from '../user-error';

const ID = /^F(\d+)$/i;

const positionsOf = memoise(
  ({ findings }: LogModel) => new Map(findings.map(({ id }, index) => [id, index])),
);

/** `F1` */
export function idOf(model: LogModel, { id }: Finding): string {
  return `F${(positionsOf(model).get(id) ?? NaN) + 1}`;
}

/** Further findings of one key are numbered, so that each key names one finding. */
export const keysOf = memoise(({ findings }: LogModel): ReadonlyMap<Finding['id'], string> => {
  const counts = new Map<string, number>();
  return new Map(
    findings.map(({ id, key }) => {
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return [id, count === 1 ? key : `${key}#${count}`];
    }),
  );
});

/** An id, or a key of a rule that this run has or that is built in. */
export function namesFinding({ findings }: LogModel, typed: string): boolean {
  const [ruleId] = typed.split(/[/#]/);
  return (
    ID.test(typed) || [...findings.map(({ rule }) => rule), ...ALL_RULES].some(({ id }) => id === ruleId)
  );
}

/** By its id or its key. Anything else is a `UserError` that names the nearest. */
export function findingNamed(model: LogModel, typed: string): Finding {
  const { findings } = model;
  const keyOf = ({ id }: Finding): string => keysOf(model).get(id) ?? '';
  const position = ID.exec(typed)?.[1];
  const finding = position ? findings[Number(position) - 1] : findings.find((one) => keyOf(one) === typed);
  if (finding) return finding;
  const ids = findings.length > 1 ? `F1 to F${findings.length}` : findings.length > 0 ? 'only F1' : 'none';
  const nearest = position
    ? []
    : nearestTo(typed, findings, keyOf).map((one) => `${keyOf(one)} (${idOf(model, one)})`);
  throw new UserError(`There is no finding ${quoted(typed)}: this run has ${ids}.${didYouMean(nearest)}`);
}
