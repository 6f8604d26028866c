import { clusterChanges } from '../facts/cluster-changes';
import type { Extractor } from '../facts/extractor';
import { lifecycle } from '../facts/lifecycle';
import { loggers, sections } from '../facts/log-traits';
import { servedRequests } from '../facts/served-requests';
import { sightings } from '../facts/sightings';
import { successes } from '../facts/successes';
import { traces } from '../facts/traces';
import { unread } from '../facts/unread';
import { symptoms, symptomsWith } from '../rules/matching/symptoms';
import type { TeamRule } from '../rules/team-rule';

/** The facts that `analyse` reads. */
export function extractorsFor(teamRules: readonly TeamRule[] = []): Extractor<unknown>[] {
  return [
    lifecycle,
    clusterChanges,
    traces,
    servedRequests,
    teamRules.length > 0 ? symptomsWith(teamRules) : symptoms,
    successes,
    unread,
    sections,
    loggers,
    sightings,
  ];
}
