import { apiService } from './api-service';
import { configMap } from './config-map';
import { cronJob } from './cron-job';
import { daemonSet } from './daemon-set';
import { deployment } from './deployment';
import { endpointSlice } from './endpoint-slice';
import { endpoints } from './endpoints';
import { event } from './event';
import type { HelmRelease } from './helm-release';
import { ingress } from './ingress';
import { job } from './job';
import type { KindReader } from './kind';
import { limitRange } from './limit-range';
import { namespace } from './namespace';
import { networkPolicy } from './network-policy';
import { node } from './node';
import type { NodeService } from './node-service';
import type { Other } from './other';
import { persistentVolume } from './persistent-volume';
import { persistentVolumeClaim } from './persistent-volume-claim';
import { pod } from './pod';
import { replicaSet } from './replica-set';
import { resourceQuota } from './resource-quota';
import type { RuntimeContainer } from './runtime-container';
import { secret } from './secret';
import { service } from './service';
import { serviceAccount } from './service-account';
import { statefulSet } from './stateful-set';
import { storageClass } from './storage-class';
import type { CiJob, Task } from './task';
import { mutatingWebhookConfiguration, validatingWebhookConfiguration } from './webhook-configuration';

/** A description is of the first kind here whose field it prints. */
export const KINDS = [
  namespace,
  secret,
  configMap,
  node,
  pod,
  deployment,
  daemonSet,
  statefulSet,
  cronJob,
  job,
  replicaSet,
  persistentVolume,
  persistentVolumeClaim,
  storageClass,
  service,
  endpoints,
  endpointSlice,
  ingress,
  networkPolicy,
  resourceQuota,
  limitRange,
  serviceAccount,
  event,
  apiService,
  mutatingWebhookConfiguration,
  validatingWebhookConfiguration,
] as const;

type ReadBy<Reader> = Reader extends KindReader<infer Object> ? Object : never;

/** With the state of what stands beside the API: a node's units and containers, Helm, and a CI job. */
export type ApiObject =
  ReadBy<(typeof KINDS)[number]> | Other | NodeService | RuntimeContainer | HelmRelease | Task | CiJob;

export type Kind = ApiObject['kind'];

export type ObjectOf<K extends Kind> = Extract<ApiObject, { readonly kind: K }>;

/** All but a job's tasks, whose names repeat. */
export type NamedObject = Exclude<ApiObject, Task | CiJob>;
