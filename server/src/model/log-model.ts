import type { Silence } from '../analysis/bursts';
import type { Phase } from '../analysis/phases';
import type { Run } from '../analysis/run';
import type { Totals } from '../analysis/totals';
import type { TraceCluster, TraceSummary } from '../analysis/trace-clusters';
import type { Tally } from '../analysis/traces';
import type { Severity } from '../protocol';
import type { Finding } from '../rules/finding';
import type { WebhookTotals } from '../rules/webhook-calls';
import type { Clock } from '../scan/clock';

/** All that is known about a log once it has been read. Lists are in file order unless they say otherwise. */
export interface LogModel {
  readonly clock: Clock;
  readonly totals: Totals;
  readonly recordCount: number;
  readonly lastLine: number;
  /** It is filtered, cut short or in reverse, so it cannot show that something did not happen. */
  readonly isExcerpt: boolean;
  readonly runs: readonly Run[];
  readonly phases: readonly Phase[];
  readonly silences: readonly Silence[];
  readonly traces: {
    readonly count: number;
    /** The slowest first. */
    readonly slowest: readonly TraceSummary[];
    readonly byClient: ReadonlyMap<string, Tally>;
    readonly byResource: ReadonlyMap<string, Tally>;
  };
  readonly stalls: readonly TraceCluster[];
  readonly webhooks: readonly WebhookTotals[];
  /** The worst first. */
  readonly findings: readonly Finding[];
  /** The findings that the last one stands for. */
  readonly omittedBySeverity: Readonly<Record<Severity, number>>;
  readonly omitted: Readonly<
    Record<'findings' | 'phases' | 'runs' | 'stalls' | 'evidence' | 'webhookCalls', number>
  >;
}

export function findingOfGroup({ findings }: LogModel, groupId: number): Finding | undefined {
  return groupId < 0 ? undefined : findings.find(({ groupIds }) => groupIds.includes(groupId));
}
