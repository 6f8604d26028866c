import type { ApiService } from './api-service';
import type { ConfigMap } from './config-map';
import type { CronJob } from './cron-job';
import type { DaemonSet } from './daemon-set';
import type { Deployment } from './deployment';
import type { EndpointSlice } from './endpoint-slice';
import type { Endpoints } from './endpoints';
import type { Event } from './event';
import type { HelmRelease } from './helm-release';
import type { Ingress } from './ingress';
import type { Job } from './job';
import type { LimitRange } from './limit-range';
import type { Namespace } from './namespace';
import type { NetworkPolicy } from './network-policy';
import type { Node } from './node';
import type { NodeService } from './node-service';
import type { Other } from './other';
import type { PersistentVolume } from './persistent-volume';
import type { PersistentVolumeClaim } from './persistent-volume-claim';
import type { Pod } from './pod';
import type { ReplicaSet } from './replica-set';
import type { ResourceQuota } from './resource-quota';
import type { RuntimeContainer } from './runtime-container';
import type { Secret } from './secret';
import type { Service } from './service';
import type { ServiceAccount } from './service-account';
import type { StatefulSet } from './stateful-set';
import type { StorageClass } from './storage-class';
import type { CiJob, Task } from './task';
import type { MutatingWebhookConfiguration, ValidatingWebhookConfiguration } from './webhook-configuration';

export type ApiObject =
  | ApiService
  | CiJob
  | ConfigMap
  | CronJob
  | DaemonSet
  | Deployment
  | EndpointSlice
  | Endpoints
  | Event
  | HelmRelease
  | Ingress
  | Job
  | LimitRange
  | Namespace
  | NetworkPolicy
  | Node
  | NodeService
  | Other
  | PersistentVolume
  | PersistentVolumeClaim
  | Pod
  | ReplicaSet
  | ResourceQuota
  | RuntimeContainer
  | Secret
  | Service
  | ServiceAccount
  | StatefulSet
  | StorageClass
  | Task
  | MutatingWebhookConfiguration
  | ValidatingWebhookConfiguration;

export type Kind = ApiObject['kind'];

export type ObjectOf<K extends Kind> = Extract<ApiObject, { readonly kind: K }>;
