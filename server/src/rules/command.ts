import type { Subject } from '../facts/subject';

export const GET_WEBHOOK_CONFIGURATIONS =
  'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml';

export const KUBELET_LOG = 'journalctl -u kubelet';
export const RUNTIME_LOG = 'journalctl -u containerd -u crio';

const SAFE_WORD = /^[\w/][\w./:@+-]*$/;

/**
 * A template tag for commands that a user may paste. An object becomes `name -n namespace`.
 * There is no command if a value is missing, or could mean anything to a shell.
 */
export function command(
  parts: TemplateStringsArray,
  ...values: readonly (Subject | string | undefined)[]
): string | undefined {
  const words = values.map((value) => (typeof value === 'object' ? objectWords(value) : safe(value)));
  return words.includes(undefined) ? undefined : String.raw({ raw: parts }, ...words);
}

/** From the node's runtime, for when there is no API server to ask. */
export function containerLog(container: string | undefined): string | undefined {
  return command`crictl logs $(crictl ps -aq --latest --name ${container})`;
}

function objectWords({ name, namespace }: Subject): string | undefined {
  if (!namespace) return safe(name);
  return safe(name) && safe(namespace) && `${name} -n ${namespace}`;
}

function safe(word: string | undefined): string | undefined {
  return word !== undefined && SAFE_WORD.test(word) ? word : undefined;
}
