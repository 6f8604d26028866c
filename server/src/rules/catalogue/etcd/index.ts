// The API server's storage.
import type { Rule } from '../../rule';
import { etcdDataCorrupt } from './etcd-data-corrupt';
import { etcdMemberUnreachable } from './etcd-member-unreachable';
import { etcdMembershipWrong } from './etcd-membership-wrong';
import { etcdNoQuorum } from './etcd-no-quorum';
import { etcdOutOfSpace } from './etcd-out-of-space';
import { etcdSlowDisk } from './etcd-slow-disk';
import { etcdSlowRequests } from './etcd-slow-requests';
import { etcdTimeout } from './etcd-timeout';
import { etcdUnreachable } from './etcd-unreachable';
import { requestTimeout } from './request-timeout';
import { slowRequest } from './slow-request';
import { storageStall } from './storage-stall';
import { storedDataUndecryptable } from './stored-data-undecryptable';

export const ETCD: readonly Rule[] = [
  storageStall,
  slowRequest,
  etcdDataCorrupt,
  etcdMembershipWrong,
  etcdOutOfSpace,
  etcdSlowDisk,
  etcdSlowRequests,
  etcdMemberUnreachable,
  etcdNoQuorum,
  etcdTimeout,
  etcdUnreachable,
  storedDataUndecryptable,
  requestTimeout,
];
