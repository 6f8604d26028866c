// How some entities stood when their objects were collected, and what their Events say.
import { sort } from 'd3-array';
import type { Entity } from '../../cluster/entity';
import type { LogModel } from '../../model/log-model';
import type { NamedObject } from '../../objects/kinds';
import type { Event } from '../../objects/kinds/event';
import type { Condition } from '../../objects/parts/common';
import type { ContainerState, ContainerStatus } from '../../objects/parts/container-status';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { formatMoment } from '../labels';
import { isNamed, rowOf } from '../objects/list-objects';
import type { Part } from './page';

const MAX_ROWS = 8;
const MAX_EVENTS = 8;
/** These are well while they are false. */
const FAULT_CONDITION = /Pressure$|Unavailable$|Fail|Disruption|Deadlock|Readonly|Frequent|Problem/;

/** The first entity that has an object is told in detail. */
export function statePart(model: LogModel, entities: readonly Entity[]): Part {
  const known = entities.flatMap((entity) => model.cluster.objectOf(entity) ?? []).filter(isNamed);
  const more = known.length - MAX_ROWS;
  return {
    heading: 'State',
    rows: known.slice(0, MAX_ROWS).map((one) => rowOf(model, one)),
    paragraphs: [
      ...(more > 0 ? [`And ${countOf(more, 'more object')}.`] : []),
      ...(known[0] ? detailsOf(known[0].object) : []),
    ],
  };
}

function detailsOf(object: NamedObject): string[] {
  const isAmiss = ({ type, status }: Condition): boolean =>
    status !== (FAULT_CONDITION.test(type) ? 'False' : 'True');
  const statuses = object.kind === 'Pod' ? (object.statuses ?? []) : [];
  return [
    ...statuses.map(describeContainer),
    ...(object.conditions ?? [])
      // A container's own state says more than these do.
      .filter(
        (one) =>
          isAmiss(one) && !(statuses.length > 0 && /^(?:Containers)?Ready$|^Initialized$/.test(one.type)),
      )
      .map(({ type, status, reason, message }) => joinParts([`${type} is ${status}`, reason, message], ': ')),
    ...(object.kind === 'Node' ? (object.taints ?? []) : []).map(
      ({ key, value, effect }) => `Taint ${joinParts([key, value], '=')}:${effect}`,
    ),
  ];
}

function describeContainer({
  name,
  isInit,
  image,
  isReady,
  restarts,
  state,
  lastState,
}: ContainerStatus): string {
  const facts = [
    state && describeState(state),
    state?.phase === 'running' && (isReady ? 'ready' : 'not ready'),
    !!restarts && countOf(restarts, 'restart'),
    lastState && `before that ${describeState(lastState)}`,
  ];
  return `${isInit ? 'Init container' : 'Container'} ${name}${image ? ` (${image})` : ''}: ${joinParts(facts, '; ')}`;
}

function describeState({ phase, reason, exitCode, message }: ContainerState): string {
  return joinParts(
    [joinParts([phase, reason, exitCode !== undefined && `exit code ${exitCode}`], ', '), message],
    ': ',
  );
}

/** Warnings are kept first, and then the latest. */
export function eventsPart(model: LogModel, entities: readonly Entity[]): Part {
  const { cluster } = model;
  const all = [...new Set(entities.slice(0, MAX_ROWS).flatMap((entity) => cluster.eventsOf(entity)))];
  const kept = sort(
    all,
    ({ object }) => object.type !== 'Warning',
    ({ object }) => -(object.lastMs ?? 0),
  ).slice(0, MAX_EVENTS);
  const isOfSeveral = new Set(kept.map(({ object }) => object.about.name)).size > 1;
  const describe = ({ lastMs, type, reason, count = 1, about, message }: Event): string =>
    joinParts([
      lastMs !== undefined && formatMoment(model, cluster.timeOf(lastMs)),
      type,
      `${reason}${count > 1 ? ` (${formatCount(count)}×)` : ''}${isOfSeveral ? ` of ${about.name}` : ''}:`,
      message,
    ]);
  const inOrder = sort(
    all.filter((event) => kept.includes(event)),
    ({ object }) => object.lastMs ?? 0,
  );
  return {
    heading: all.length > kept.length ? `Events (${kept.length} of ${formatCount(all.length)})` : 'Events',
    paragraphs: inOrder.map(({ object }) => describe(object)),
    places: inOrder.map(({ place }) => place),
  };
}
