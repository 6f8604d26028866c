import { isJsonObject, type JsonObject } from '../../scan/json-record';
import { entryOf, valueIn, type Entry } from '../descriptions/entry';
import { flagOf, integerOf, objectOf, textOf, timeOf } from '../values';

export interface ContainerState {
  readonly phase: 'waiting' | 'running' | 'terminated';
  readonly reason?: string;
  readonly message?: string;
  readonly exitCode?: number;
  readonly signal?: number;
  readonly startedMs?: number;
  readonly finishedMs?: number;
}

export interface ContainerStatus {
  readonly name: string;
  /** Sidecars too. */
  readonly isInit: boolean;
  readonly image?: string;
  /** Without the runtime's prefix. */
  readonly containerId?: string;
  readonly isReady?: boolean;
  readonly isStarted?: boolean;
  readonly restarts?: number;
  readonly state?: ContainerState;
  readonly lastState?: ContainerState;
}

const PHASES = ['waiting', 'terminated', 'running'] as const;

export function containerStatusOf(status: JsonObject, isInit: boolean): ContainerStatus {
  return {
    name: textOf(status.name) ?? '',
    isInit,
    image: textOf(status.image),
    containerId: textOf(status.containerID)?.replace(/^[\w-]+:\/\//, ''),
    isReady: flagOf(status.ready),
    isStarted: flagOf(status.started),
    restarts: integerOf(status.restartCount),
    state: stateOf(objectOf(status.state)),
    lastState: stateOf(objectOf(status.lastState)),
  };
}

export function describedStatus(container: Entry, isInit: boolean): ContainerStatus {
  const status = {
    name: container.key,
    image: valueIn(container, 'Image'),
    containerID: valueIn(container, 'Container ID'),
    ready: valueIn(container, 'Ready'),
    restartCount: valueIn(container, 'Restart Count'),
    state: describedState(entryOf(container, 'State')),
    lastState: describedState(entryOf(container, 'Last State')),
  };
  return containerStatusOf(status, isInit);
}

function stateOf(states: JsonObject): ContainerState | undefined {
  const phase = PHASES.find((name) => isJsonObject(states[name]));
  if (!phase) return undefined;
  const state = objectOf(states[phase]);
  return {
    phase,
    reason: textOf(state.reason),
    message: textOf(state.message),
    exitCode: integerOf(state.exitCode),
    signal: integerOf(state.signal),
    startedMs: timeOf(state.startedAt),
    finishedMs: timeOf(state.finishedAt),
  };
}

function describedState(state: Entry | undefined): JsonObject {
  if (!state) return {};
  return {
    [state.value.toLowerCase()]: {
      reason: valueIn(state, 'Reason'),
      message: valueIn(state, 'Message'),
      exitCode: valueIn(state, 'Exit Code'),
      signal: valueIn(state, 'Signal'),
      startedAt: valueIn(state, 'Started'),
      finishedAt: valueIn(state, 'Finished'),
    },
  };
}
