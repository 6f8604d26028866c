// What Helm, kubectl and a joining node refuse to do.
import type { Rule } from '../../rule';
import { chartNotRendered } from './chart-not-rendered';
import { componentNeverHealthy } from './component-never-healthy';
import { hookFailed } from './hook-failed';
import { joinTokenRefused } from './join-token-refused';
import { manifestInvalid } from './manifest-invalid';
import { objectNotOwned } from './object-not-owned';
import { releaseBlocked } from './release-blocked';
import { releaseNotDeployed } from './release-not-deployed';
import { releaseTimedOut } from './release-timed-out';

export const INSTALLERS: readonly Rule[] = [
  objectNotOwned,
  releaseBlocked,
  chartNotRendered,
  manifestInvalid,
  releaseTimedOut,
  hookFailed,
  joinTokenRefused,
  componentNeverHealthy,
  releaseNotDeployed,
];
