// Counts admission webhook calls, and links each incident to the creation of its Service.
import { BUDGET } from '../analysis/budget';
import type { Evidence } from '../analysis/evidence';
import type { WebhookCause, WebhookMessage } from '../parse/webhook';
import type { Place } from '../scan/entry';

export interface CauseTally {
  readonly cause: WebhookCause;
  readonly first: Place;
  readonly detail: string;
  calls: number;
  /** Warnings whose error record has not come yet; negative where errors came first. */
  echoesDue: number;
}

/** One webhook's failures under one policy, until five silent minutes. */
export interface Incident {
  calls: number;
  /** In the order of their first appearance. */
  readonly causes: CauseTally[];
  service: string | undefined;
  serviceCreated: Place | undefined;
}

export interface WebhookTotals {
  readonly name: string;
  failedOpen: number;
  failedClosed: number;
  denied: number;
  readonly causes: WebhookCause[];
  lastFailure: Place | undefined;
}

const MAX_SERVICES = 2 * BUDGET.evidence;

export class WebhookCalls {
  readonly totals = new Map<string, WebhookTotals>();
  /** Calls to webhooks past the budget. */
  omittedCalls = 0;
  private readonly created = new Map<string, Place>();
  private readonly awaitingService = new Map<string, Incident[]>();

  observeService({ name, place }: Evidence): void {
    if (this.created.size >= MAX_SERVICES) this.created.clear();
    this.created.set(name, place);
    for (const incident of this.awaitingService.get(name) ?? []) incident.serviceCreated = place;
    this.awaitingService.delete(name);
  }

  observe(message: WebhookMessage, place: Place, known: Incident | undefined): Incident {
    const incident = known ?? { calls: 0, causes: [], service: undefined, serviceCreated: undefined };
    const { cause, detail, outcome } = message;
    let tally = incident.causes.find((other) => other.cause === cause);
    if (!tally) incident.causes.push((tally = { cause, first: place, detail, calls: 0, echoesDue: 0 }));
    if (!incident.service && message.service) this.linkService(incident, message.service, cause);

    // An echo without its warning is still a call: the log may hold only errors, or begin between the two.
    const step = outcome.startsWith('echo') ? -1 : 1;
    const completesPair = tally.echoesDue * step < 0;
    tally.echoesDue += step;
    if (completesPair) return incident;
    tally.calls += 1;
    incident.calls += 1;
    this.countCall(message, place);
    return incident;
  }

  private linkService(incident: Incident, service: string, cause: WebhookCause): void {
    incident.service = service;
    if (cause !== 'service-not-found') {
      incident.serviceCreated = this.created.get(service);
      return;
    }
    if (this.awaitingService.size >= BUDGET.webhooks) this.awaitingService.clear();
    this.awaitingService.set(service, [...(this.awaitingService.get(service) ?? []).slice(-100), incident]);
  }

  private countCall({ name, outcome, cause }: WebhookMessage, place: Place): void {
    if (!this.totals.has(name) && this.totals.size < BUDGET.webhooks) {
      this.totals.set(name, {
        name,
        failedOpen: 0,
        failedClosed: 0,
        denied: 0,
        causes: [],
        lastFailure: undefined,
      });
    }
    const totals = this.totals.get(name);
    if (!totals) {
      this.omittedCalls += 1;
    } else if (outcome.endsWith('denied')) {
      totals.denied += 1;
    } else {
      totals[outcome.endsWith('open') ? 'failedOpen' : 'failedClosed'] += 1;
      totals.lastFailure = place;
      if (!totals.causes.includes(cause)) totals.causes.push(cause);
    }
  }
}
