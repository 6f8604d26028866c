// A node's host, runtime and kubelet.
import type { Rule } from '../../rule';
import { cgroupsUnusable } from './cgroups-unusable';
import { containerManagerFailed } from './container-manager-failed';
import { diskFull } from './disk-full';
import { fileLimitReached } from './file-limit-reached';
import { imageGcFailed } from './image-gc-failed';
import { inotifyExhausted } from './inotify-exhausted';
import { kubeadmPhaseFailed } from './kubeadm-phase-failed';
import { kubeadmPreflightFailed } from './kubeadm-preflight-failed';
import { nodeNotReady } from './node-not-ready';
import { nodeNotRegistered } from './node-not-registered';
import { nodeOutOfMemory } from './node-out-of-memory';
import { nodeRegistrationRefused } from './node-registration-refused';
import { nodeServiceStopped } from './node-service-stopped';
import { nodeUnderPressure } from './node-under-pressure';
import { plegUnhealthy } from './pleg-unhealthy';
import { podEvicted } from './pod-evicted';
import { runtimeUnreachable } from './runtime-unreachable';
import { staticPodInvalid } from './static-pod-invalid';
import { swapEnabled } from './swap-enabled';

export const NODES: readonly Rule[] = [
  kubeadmPreflightFailed,
  kubeadmPhaseFailed,
  diskFull,
  inotifyExhausted,
  fileLimitReached,
  swapEnabled,
  cgroupsUnusable,
  containerManagerFailed,
  runtimeUnreachable,
  plegUnhealthy,
  imageGcFailed,
  nodeOutOfMemory,
  podEvicted,
  nodeUnderPressure,
  staticPodInvalid,
  nodeRegistrationRefused,
  nodeNotRegistered,
  nodeNotReady,
  nodeServiceStopped,
];
