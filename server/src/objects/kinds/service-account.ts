import { linesIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { flagOf, objectsOf, textOf } from '../values';
import type { KindReader } from './kind';

export interface ServiceAccount extends Common<'ServiceAccount'> {
  readonly imagePullSecrets?: readonly string[];
  readonly automountsToken?: boolean;
}

export const serviceAccount: KindReader<ServiceAccount> = {
  kind: 'ServiceAccount',
  groups: [''],
  shortNames: ['sa'],
  document: ({ root }) => ({
    imagePullSecrets: objectsOf(root.imagePullSecrets).flatMap(({ name }) => textOf(name) ?? []),
    automountsToken: flagOf(root.automountServiceAccountToken),
  }),
  description: {
    field: /^Image pull secrets$/,
    // One that does not exist has `(not found)` after it.
    read: (root) => ({
      imagePullSecrets: linesIn(root, 'Image pull secrets')?.map((line) => line.split(' ')[0] ?? ''),
    }),
  },
  table: { columns: /^SECRETS AGE/, read: () => ({}) },
};
