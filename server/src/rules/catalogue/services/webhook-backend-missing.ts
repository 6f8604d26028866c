import { lackOfBackend } from '../../../cluster/checks/services';
import { isLive } from '../../../cluster/checks/objects';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const webhookBackendMissing: Rule = {
  id: 'webhook-backend-missing',
  title: "A webhook's Service or port does not exist",
  meaning:
    'The API server cannot call the webhook. Unless its failurePolicy is Ignore, every request that it matches is refused.',
  nextStep: 'Install what serves the webhook, or delete its configuration if that was uninstalled.',
  severity: 'warning',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Service, metadata: {name: guard, namespace: policy}, spec: {ports: [{port: 8443}]}, status: {}}
  - {kind: ValidatingWebhookConfiguration, metadata: {name: guard, uid: a1}, webhooks: [{name: pods.guard.example, clientConfig: {service: {namespace: policy, name: guard, port: 443}}}]}`,
  check: checking(['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'], ({ object }, cluster) =>
    (isLive(object) ? (object.webhooks ?? []) : []).flatMap(({ name, service }): Found[] => {
      const lack = service && lackOfBackend(service, cluster);
      if (!lack) return [];
      return [
        {
          title: `Webhook ${name} calls Service ${service.namespace}/${service.name}, which ${lack}`,
          victim: { kind: 'Webhook', namespace: undefined, name },
          advice: {
            text: webhookBackendMissing.nextStep,
            command: command`kubectl get ${object.kind.toLowerCase()} ${object.name} -o yaml`,
          },
        },
      ];
    }),
  ),
};
