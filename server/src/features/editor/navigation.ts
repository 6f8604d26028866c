// Find References, Go to Definition, and stepping between traces and phases.
import type { Position, Range } from 'vscode-languageserver';
import type { ServiceEvidence } from '../../analysis/phases/evidence';
import { ordinalsOf } from '../../diagnosis/finding';
import { serviceOf } from '../../facts/syntax/webhook';
import { findingsByRecord, traceMsAt } from '../../model/log-model';
import { timedPhasesByStart } from '../../model/timed-phases';
import type { Requests } from '../../protocol';
import { comparePositions, firstLineOf, onLine, positionOf, type LogDocument } from './log-document';
import { epochOf } from './record-notes';

const MAX_REFERENCES = 5000;
const WORD_REACH = 400;
const AUDIT_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const URL_OR_ADDRESS = /https?:\/\/[^\s"\\]+|(?:\d{1,3}\.){3}\d{1,3}(?::\d+)?|\[[\da-f:]{2,39}\]:\d+/g;
const NAME = /[a-z0-9][a-z0-9.-]*[a-z0-9]/g;
const QUALIFIED_NAME = /[a-z0-9-]+\/[a-z0-9-]+/g;

export function references(document: LogDocument, position: Position): Range[] {
  const mention = mentionAt(document, position);
  if (mention)
    return document.text.find(new RegExp(`(?<![\\w-])(?:${mention})(?![\\w-])`, 'g'), MAX_REFERENCES);

  const { model } = document;
  const here = model.records.rowAt(position.line, position.character);
  const finding = here && findingsByRecord(model).get(here.ordinal);
  return (finding ? ordinalsOf(finding) : [])
    .slice(0, MAX_REFERENCES)
    .flatMap((ordinal) => model.records.at(ordinal) ?? [])
    .map((row) => firstLineOf(document, row));
}

/** A pattern for every way of writing the audit id, webhook or Service under the cursor. */
function mentionAt(document: LogDocument, position: Position): string | undefined {
  const { model } = document;
  const auditId = tokenAt(document, position, AUDIT_ID);
  if (auditId) return auditId;
  const name = tokenAt(document, position, NAME) ?? '';
  if (model.webhooks.some((webhook) => webhook.name === name)) return literal(name);

  const qualified = serviceOf(`//${name}`) ?? tokenAt(document, position, QUALIFIED_NAME);
  const known = servicesOf(document).find(
    (service) =>
      service.name === qualified ||
      service.addresses.split(' ').includes(name) ||
      (!qualified && service.name.endsWith(`/${name}`)),
  );
  const [namespace, service] = (known?.name ?? serviceOf(`//${name}`))?.split('/').map(literal) ?? [];
  if (!namespace) return undefined;
  const quoted = String.raw`(?<=service \\?")${service}`;
  const addresses = known?.addresses.split(' ').filter(Boolean).map(literal) ?? [];
  const json = `(?<="name":")${service}(?=","namespace":"${namespace}")`;
  return [
    `${namespace}/${service}`,
    String.raw`${service}\.${namespace}\.svc`,
    quoted,
    json,
    ...addresses,
  ].join('|');
}

/** From a webhook's URL or address to the record that allocated its Service. */
export function serviceDefinition(document: LogDocument, position: Position): Range | undefined {
  const target = tokenAt(document, position, URL_OR_ADDRESS);
  const here = document.model.records.rowAt(position.line, position.character);
  if (!target || !here) return undefined;
  const name = serviceOf(target);
  const address = /^(?:https?:\/\/)?(?:\[([^\]]+)\]|([^:/]+))/.exec(target)?.slice(1).find(Boolean) ?? '';
  const matches = servicesOf(document).filter((service) =>
    name ? service.name === name : service.addresses.split(' ').includes(address),
  );
  // A Service can be created again, and a call can come before its first creation.
  const service = matches.findLast(({ place }) => place.ordinal <= here.ordinal) ?? matches[0];
  const row = service && document.model.records.at(service.place.ordinal);
  return row && firstLineOf(document, row);
}

export function neighbour(
  { model }: LogDocument,
  { position, target, direction }: Requests['kubeKlog/neighbour']['params'],
): Position | null {
  const step = direction === 'next' ? 1 : -1;
  const current = model.records.ordinalBefore(position.line, position.character);
  if (target === 'phase') {
    const starts = model.phases
      .map(({ start }) => start)
      .filter(({ ordinal }) => timedPhasesByStart(model).has(ordinal));
    const found =
      step > 0
        ? starts.find(({ ordinal }) => ordinal > current)
        : starts.findLast((start) => comparePositions(positionOf(start), position) < 0);
    return found ? positionOf(found) : null;
  }
  const isInside = model.records.rowAt(position.line, position.character)?.ordinal === current;
  for (
    let ordinal = step < 0 && !isInside ? current : current + step, row;
    (row = model.records.at(ordinal));
    ordinal += step
  ) {
    if (traceMsAt(model, row) >= 0) return positionOf(row);
  }
  return null;
}

/** As an overview gives times. */
export function timeAt({ model }: LogDocument, { line, character }: Position): number | null {
  const row = model.records.at(model.records.ordinalBefore(line, character));
  return row ? epochOf(model, row) : null;
}

function servicesOf({ model }: LogDocument): ServiceEvidence[] {
  return model.phases.flatMap(({ services }) => services).sort((a, b) => a.place.ordinal - b.place.ordinal);
}

function tokenAt({ text }: LogDocument, { line, character }: Position, pattern: RegExp): string | undefined {
  const from = Math.max(0, character - WORD_REACH);
  const nearby = text.read(onLine(line, from, character + WORD_REACH), 2 * WORD_REACH);
  const offset = character - from;
  return [...nearby.matchAll(pattern)].find(
    (match) => match.index <= offset && offset <= match.index + match[0].length,
  )?.[0];
}

function literal(name: string): string {
  return name.replace(/[^\w-]/g, '\\$&');
}
