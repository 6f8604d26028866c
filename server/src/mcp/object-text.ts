import type { ObjectRow } from '../features/objects/list-objects';
import { formatAge } from '../features/objects/object-tables';
import { joinParts, listOf } from '../text/phrases';
import { excerpt, oneLine } from '../text/safe-text';

const MAX_CELL_LENGTH = 400;
const MAX_FINDINGS = 5;

/** One line that needs no heading, so that a page may begin with it. It opens with the name that `show` takes. */
export function objectText(row: ObjectRow): string {
  const { kind, namespace, name, health, columns, ageMs, findings, path, line } = row;
  const cells = Object.entries(columns).map(
    ([heading, value = '']) =>
      value !== '' && `${heading.toLowerCase()} ${excerpt(`${value}`, MAX_CELL_LENGTH)}`,
  );
  const facts = [
    health === 'unwell' && kind !== 'Event' && health,
    ...cells,
    ageMs !== null && `age ${formatAge(ageMs)}`,
    findings.length > 0 && `findings ${listOf(findings, MAX_FINDINGS)}`,
  ];
  const fullName =
    kind === 'Event'
      ? joinParts([`Event of ${name}`, namespace ?? ''], ' in ')
      : joinParts([kind, namespace ?? '', name], '/');
  return oneLine(`${joinParts([fullName, joinParts(facts, '; ')], ': ')} (${path}:${line})`);
}
