// Files that hold credentials, told by their paths so that they need not be opened.
import { posix } from 'node:path';
import { placeByLayout } from './layouts';
import { isNamedAsLog, withoutCompression } from './layouts/file-names';
import { fullPathOf, type Location } from './site';

export const SECRET = 'a Secret, which is never read';
export const HELM_VALUES = 'Helm values, which are never read';

const SECRETS_RESOURCE = /^(?:image-pull-)?secrets?$/i;
const SECRETS_FOLDER = /\/(?:image-pull-)?secrets?\//i;
const IN_SECRETS_FOLDER = /\/(?:image-pull-)?secrets?\/[^/]+$/i;
const SECRET_NAMES = [
  /^(?:.*[._-])?secrets?(?:[._-].*)?\.(?:ya?ml|json)$|^secrets?(?:\.txt)?$/i,
  /\.(?:key|pem|p12|pfx|jks|token|keyring|env)$|kubeconfig/i,
  /^(?:(?:super-)?admin|(?:bootstrap-)?kubelet|controller-manager|scheduler)\.conf$/,
  /^(?:(?:node-)?token|credentials|id_(?:rsa|ecdsa|ed25519)|\.dockerconfigjson|\.netrc|(?:clouds|k3s|rke2)\.yaml)$/,
];
const VALUES_FOLDER = /\/helm[/_-]values\/(?:[^/]+\/)?[^/]+$/i;
const VALUES_NAME = /(?:^|[._-])values(?:[._-].*)?\.(?:ya?ml|json)$|(?:^|[._-])values(?:\.txt)?$/i;

/** Why a file is never opened, if it holds credentials. `linkTarget` is where a symbolic link on disk leads. */
export function reasonToKeepClosed({ path, fullPath }: Location, linkTarget?: string): string | undefined {
  return reasonByPath(fullPath, path) ?? (linkTarget ? reasonByPath(fullPathOf(linkTarget), '') : undefined);
}

/** The folders above a bundle may have any name, so only the nearest of them counts. */
function reasonByPath(fullPath: string, pathInBundle: string): string | undefined {
  // So may a namespace, a pod and a container: where a layout knows what the file holds, names do not count.
  const placement = placeByLayout(fullPath, () => true);
  if (placement?.resource) return SECRETS_RESOURCE.test(placement.resource) ? SECRET : undefined;
  if (placement?.role === 'log' || placement?.role === 'job') return undefined;
  if (IN_SECRETS_FOLDER.test(fullPath)) return SECRET;
  if (isNamedAsLog(fullPath)) return undefined;
  const name = posix.basename(withoutCompression(fullPath));
  if (VALUES_FOLDER.test(fullPath) || VALUES_NAME.test(name)) return HELM_VALUES;
  const isSecret = SECRETS_FOLDER.test(`/${pathInBundle}`) || SECRET_NAMES.some((one) => one.test(name));
  return isSecret ? SECRET : undefined;
}
