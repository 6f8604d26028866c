import type { WebhookCause } from '../facts/syntax/webhook';
import type { Advice } from './check';
import { GET_WEBHOOK_CONFIGURATIONS } from './command';

/** `service` is `namespace/name`, from a URL whose labels are safe in a shell. */
export function adviceOnWebhook(cause: WebhookCause | undefined, service: string | undefined): Advice {
  if (cause === 'tls') {
    return {
      text: "Compare the caBundle and the Service's name with the certificate that the webhook serves.",
      command: GET_WEBHOOK_CONFIGURATIONS,
    };
  }
  if (!service)
    return {
      text: 'Find where the webhook runs, then read its own log.',
      command: GET_WEBHOOK_CONFIGURATIONS,
    };
  const [namespace, name] = service.split('/');
  const kubectl = `kubectl -n ${namespace}`;
  switch (cause) {
    case 'service-not-found':
      return {
        text: 'Create the Service, or delete the webhook configuration if an uninstall left it behind.',
        command: `${kubectl} get service ${name}`,
      };
    case 'no-endpoints':
    case 'connection-refused':
      return {
        text: 'Check that the webhook has a ready pod, and wait for it before creating objects.',
        command: `${kubectl} get endpointslices -l kubernetes.io/service-name=${name}`,
      };
    case 'timeout':
    case 'canceled':
      return {
        text: 'Check that no firewall or NetworkPolicy keeps the API server from the webhook, and that it is not overloaded.',
        command: `${kubectl} get pods,networkpolicies -o wide`,
      };
    default:
      return {
        text: "Read the webhook's own log for that time.",
        command: `${kubectl} logs service/${name}`,
      };
  }
}
