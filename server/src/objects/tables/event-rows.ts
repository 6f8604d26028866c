// Events as rows, under a description or in a table. Their shape tells them, so they need no header.
import { shorten } from '../../text/safe-text';
import { partOf, type Event, type InvolvedObject } from '../kinds/event';
import { readerNamed } from '../kinds/names';
import { indentOf, type Piece } from '../lines';
import { placeOf, type Place } from '../place';
import { ageOf, integerOf } from '../values';

const AGE = String.raw`(?<age><\w+>|\d[\dydhms]{1,12})(?: \(x(?<count>\d+) over (?<firstAge>[^)]{1,30})\))?`;

/** Some Events have no reason. */
export const DESCRIBED_EVENT = new RegExp(
  String.raw`^\s{0,12}(?<type>Normal|Warning)\s+(?:(?<reason>\S+)\s+)?${AGE}(?:\s+|$)`,
);
export const LISTED_EVENT = new RegExp(
  String.raw`^\s{0,12}(?:(?<namespace>[a-z\d-]+)\s+)?${AGE}\s+(?<type>Normal|Warning)\s+(?:(?<reason>\S+)\s+)?(?<kind>[A-Za-z][\w.]*)/(?<name>\S+)(?:\s+|$)`,
);
export const DESCRIBED_EVENTS_HEADER = /^\s{0,12}Type\s+Reason\s+Age\s+From\s+Message/;
export const LISTED_EVENTS_HEADER = /^\s{0,12}(?:NAMESPACE\s+)?LAST SEEN\s+TYPE\s+REASON\s+OBJECT/;

/** Older versions add the host to the reporter, and some Events have no reporter. */
const REPORTER = /^(?<source>[^\s,]+)(?:, (?<host>\S+))?(?: {2,}|\t|$)/;
/** Where a paste has lost the alignment, a reporter is told from a message's first word by its name. */
const KNOWN_REPORTER =
  /^(?<source>kubelet|[\w./-]+-(?:scheduler|controller|manager|autoscaler))(?:, (?<host>\S+))? /;
const FIELD_PATH = /^(spec\.\w+\{[^}]+\})(?::? +)/;
/** FIRST SEEN, COUNT and NAME, which `-o wide` puts after the message. */
const WIDE_END = / (?<firstAge><\w+>|\d[\dydhms]{1,12}) +(?<count>\d+) +\S+\.[\da-f]{12,16}\s*$/;
const MAX_MESSAGE_LENGTH = 16 * 1024;

/** A row, and the further lines of its message, which kubectl does not indent. */
export interface RunOn {
  value: string;
  place: Place;
}

export function beginRunOn(piece: Piece): RunOn {
  return { value: piece.text, place: placeOf(piece) };
}

export function extend(runOn: RunOn, { text, line }: Piece): void {
  const value = `${runOn.value}\n${text}`;
  runOn.value = value.length > 2 * MAX_MESSAGE_LENGTH ? shorten(value, MAX_MESSAGE_LENGTH) : value;
  if (indentOf(text) >= 0) runOn.place = { ...runOn.place, endLine: line };
}

export function describedEvent(row: string, about: InvolvedObject): Event {
  const match = DESCRIBED_EVENT.exec(row);
  const { age, count = '1', firstAge = age, ...cells } = match?.groups ?? {};
  const { message, ...reporter } = withoutReporter(row.slice(match?.[0].length));
  const [prefix = '', fieldPath] = FIELD_PATH.exec(message) ?? [];
  return {
    ...eventOf(
      { ...cells, age, count, firstAge },
      { ...about, ...partOf(fieldPath) },
      message.slice(prefix.length),
    ),
    ...reporter,
    view: 'description',
  };
}

export function listedEvent(row: string, namespace: string | undefined): Event {
  const match = LISTED_EVENT.exec(row);
  const { kind = '', name = '', ...cells } = match?.groups ?? {};
  const reader = readerNamed(kind);
  const about = {
    kind: reader?.kind ?? kind,
    namespace: reader?.isClusterScoped ? '' : (cells.namespace ?? namespace),
    name,
  };
  const rest = row.slice(match?.[0].length);
  const wide = WIDE_END.exec(rest);
  if (!wide) return eventOf(cells, about, rest);
  const [prefix = '', fieldPath] = FIELD_PATH.exec(rest) ?? [];
  const { message, ...reporter } = withoutReporter(rest.slice(prefix.length, wide.index).trim());
  return {
    ...eventOf({ ...cells, ...wide.groups }, { ...about, ...partOf(fieldPath) }, message),
    ...reporter,
  };
}

function eventOf(cells: Partial<Record<string, string>>, about: InvolvedObject, message: string): Event {
  return {
    kind: 'Event',
    view: 'row',
    namespace: about.namespace,
    name: '',
    about,
    type: cells.type ?? '',
    reason: cells.reason ?? '',
    message: message.trim(),
    count: integerOf(cells.count),
    firstAgeMs: ageOf(cells.firstAge),
    lastAgeMs: ageOf(cells.age),
  };
}

function withoutReporter(text: string): Pick<Event, 'source' | 'host' | 'message'> {
  const match = REPORTER.exec(text) ?? KNOWN_REPORTER.exec(text);
  return { source: match?.groups?.source, host: match?.groups?.host, message: text.slice(match?.[0].length) };
}
