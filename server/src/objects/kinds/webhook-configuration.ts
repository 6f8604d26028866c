import type { Common, ServiceReference } from '../parts/common';
import type { Selector } from '../parts/selector';

export interface Webhook {
  readonly name: string;
  readonly service?: ServiceReference;
  readonly url?: string;
  /** `Fail` or `Ignore` */
  readonly failurePolicy?: string;
  readonly timeoutMs?: number;
  readonly rules?: readonly {
    readonly operations: readonly string[];
    readonly apiGroups: readonly string[];
    readonly resources: readonly string[];
  }[];
  readonly namespaceSelector?: Selector;
  readonly objectSelector?: Selector;
}

interface WebhookConfiguration<Kind extends string> extends Common<Kind> {
  readonly webhooks?: readonly Webhook[];
}

export type MutatingWebhookConfiguration = WebhookConfiguration<'MutatingWebhookConfiguration'>;
export type ValidatingWebhookConfiguration = WebhookConfiguration<'ValidatingWebhookConfiguration'>;
