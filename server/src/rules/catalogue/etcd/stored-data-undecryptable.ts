import type { Rule } from '../../rule';

export const storedDataUndecryptable: Rule = {
  id: 'stored-data-undecryptable',
  title: 'The API server cannot decrypt stored objects',
  meaning:
    'They were written with a key or provider that its encryption configuration no longer has, or its KMS plugin does not answer. Listing that resource fails.',
  nextStep: "Put the old key back in every API server's EncryptionConfiguration, or restore the KMS plugin.",
  headline: ({ who, reason }) => [`${who} cannot decrypt stored objects`, reason],
  sample:
    'E0314 09:00:00.000001       1 cacher.go:475] cacher (secrets): unexpected ListAndWatch error: failed to list *core.Secret: unable to transform key "/registry/secrets/shop/db": no matching prefix found; reinitializing...',
  severity: 'error',
  reads: {
    pattern:
      /unable to transform key "|no matching prefix found|no matching key was found for the provided|from the storage is not transformable|KMS [Pp]rovider|failed to list \*\w+\.Secret: (?:illegal base64|invalid padding|cipher: )/,
  },
};
