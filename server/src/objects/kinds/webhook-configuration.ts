import type { JsonObject } from '../../scan/json-record';
import { serviceReferenceOf, type Common, type ServiceReference } from '../parts/common';
import { selectorOf, type Selector } from '../parts/selector';
import { objectOf, objectsOf, secondsOf, textOf, textsOf } from '../values';
import type { KindReader } from './kind';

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

export const mutatingWebhookConfiguration = readerOf('MutatingWebhookConfiguration');
export const validatingWebhookConfiguration = readerOf('ValidatingWebhookConfiguration');

function readerOf<Kind extends string>(kind: Kind): KindReader<WebhookConfiguration<Kind>> {
  return {
    kind,
    groups: ['admissionregistration.k8s.io'],
    isClusterScoped: true,
    document: ({ root }) => ({ webhooks: objectsOf(root.webhooks).map(webhookOf) }),
  };
}

function webhookOf(webhook: JsonObject): Webhook {
  const { service, url } = objectOf(webhook.clientConfig);
  return {
    name: textOf(webhook.name) ?? '',
    service: serviceReferenceOf(service),
    url: textOf(url),
    failurePolicy: textOf(webhook.failurePolicy) ?? 'Fail',
    timeoutMs: secondsOf(webhook.timeoutSeconds),
    rules: objectsOf(webhook.rules).map((rule) => ({
      operations: textsOf(rule.operations),
      // A description prints the core group as an empty line.
      apiGroups: Array.isArray(rule.apiGroups) ? textsOf(rule.apiGroups) : [''],
      resources: textsOf(rule.resources),
    })),
    namespaceSelector: selectorOf(webhook.namespaceSelector) ?? [],
    objectSelector: selectorOf(webhook.objectSelector) ?? [],
  };
}
