import type { Common } from '../parts/common';

export interface EndpointAddress {
  readonly ip: string;
  readonly isReady?: boolean;
  readonly pod?: string;
  readonly node?: string;
}

export interface EndpointPort {
  readonly name?: string;
  readonly port: number;
  readonly protocol?: string;
}

export interface Backends {
  /** A table shows only the first few. */
  readonly addresses?: readonly EndpointAddress[];
  readonly ports?: readonly EndpointPort[];
}

/** It has its Service's name. */
export interface Endpoints extends Common<'Endpoints'>, Backends {}
