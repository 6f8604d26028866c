// Claims, volumes and mounts.
import type { Rule } from '../../rule';
import { claimMatchesNoVolume } from './claim-matches-no-volume';
import { claimMissing } from './claim-missing';
import { mountNotAccessible } from './mount-not-accessible';

export const STORAGE: readonly Rule[] = [claimMatchesNoVolume, claimMissing, mountNotAccessible];
