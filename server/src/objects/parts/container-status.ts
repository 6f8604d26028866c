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
