import type { Workload } from '../parts/workload';
import type { ClaimSpec } from './persistent-volume-claim';

export interface StatefulSet extends Workload<'StatefulSet'> {
  readonly serviceName?: string;
  readonly podManagementPolicy?: string;
  readonly claimTemplates?: readonly (ClaimSpec & { readonly name: string })[];
}
