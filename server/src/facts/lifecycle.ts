// Where a process is in its life, and which component it is.
import type { LogRecord } from '../scan/record';
import { detach } from '../text/safe-text';
import {
  componentOfLease,
  IDENTITIES,
  PRINTED_IDENTITIES,
  type Component,
  type Identity,
} from './components';
import type { Extractor } from './extractor';
import { byFirstWords } from './first-words';

export type Milestone = Identity &
  (
    | { readonly kind: 'flag'; readonly verbosity?: number }
    /** One of the first things that a process logs. It logs each signature once. */
    | { readonly kind: 'start'; readonly signature: string; readonly version?: string | undefined }
    /** A command error is all that a program says when it rejects its flags. */
    | { readonly kind: 'exit'; readonly isCommandError: boolean }
    /** An `identity` says only which component is writing. */
    | { readonly kind: 'ready' | 'campaigning' | 'elected' | 'shutdown' | 'identity' }
  );

type Reader = (record: LogRecord) => Milestone | undefined;

const VERSION = /v\d{1,3}\.\d{1,3}[\w.+-]{0,60}/;

const ETCD_SOURCE = /^(?:etcdmain|etcdserver|mvcc|wal)\//;
/** k3s runs etcd in the process of its API server. */
const ETCD: Identity = { component: 'etcd', doubt: 'likely' };

const readerFor = byFirstWords<Reader>([
  // Flags are logged in alphabetical order, and every component has one that begins with an a.
  [['FLAG: --a'], always({ kind: 'flag' })],
  [['FLAG: --v='], ({ message }) => ({ kind: 'flag', verbosity: Number(/\d+/.exec(message)?.[0]) })],
  [['external host was not specified'], start('host', 'kube-apiserver')],
  [['Generated self-signed cert'], start('certificate')],
  [['Version: v', 'Starting" version='], version()],
  [['Kubelet version"'], version('kubelet')],
  [['Starting Kubernetes Scheduler'], version('kube-scheduler')],
  [['Version info" version='], version('kube-proxy')],
  [['Serving securely on '], serving],
  [['Starting kubelet main sync loop'], always({ kind: 'ready', component: 'kubelet' })],
  [['Starting service config controller'], always({ kind: 'ready', component: 'kube-proxy' })],
  [['attempting to acquire leader lease', 'Attempting to acquire leader lease'], campaign],
  [['successfully acquired lease', 'Successfully acquired lease'], always({ kind: 'elected' })],
  [
    ['Shutting down kubernetes service endpoint reconciler'],
    always({ kind: 'shutdown', component: 'kube-apiserver' }),
  ],
  [
    ['command failed" err="finished without leader elect'],
    always({ kind: 'shutdown', component: 'kube-scheduler' }),
  ],
  [
    [
      '[graceful-termination] shutdown event',
      'Stopped listening on ',
      'Received SIGTERM',
      'Shutting down DynamicServingCertificateController',
      'Requested to terminate',
    ],
    always({ kind: 'shutdown' }),
  ],
  [
    [
      'command failed"',
      'leaderelection lost',
      'Leaderelection lost',
      'X Exiting due to ',
      '❌  Exiting due to ',
    ],
    exit,
  ],
  // flannel logs these as errors and then exits. Since structured logging, so does the kubelet with the next.
  [['Error registering network', 'Failed to create SubnetManager'], exit],
  [
    [
      'Failed to run kubelet"',
      'Failed to load kubelet config file"',
      'Failed to start ContainerManager"',
      'Failed to start cAdvisor"',
    ],
    exit,
  ],
  ...IDENTITIES.map(([words, identify]): [readonly string[], Reader] => [
    words,
    ({ message }) => asMilestone(identify(message)),
  ]),
]);
const identityMilestones = new Map<Identity, Milestone>();
const printerOf = byFirstWords(PRINTED_IDENTITIES);

export const lifecycle: Extractor<Milestone> = {
  extract(record) {
    // A process can print its stacks and live on.
    if (record.level === 'fatal') return record.message.startsWith('goroutine ') ? undefined : exit(record);
    if (record.form === 'command') return identityOfPrinter(record.written ?? '');
    if (record.kind === 'formatted') return ETCD_SOURCE.test(record.source) ? asMilestone(ETCD) : undefined;
    return record.kind === 'klog' ? (readerFor(record.message) ?? printedAfter)(record) : undefined;
  },
  endsRepeats: ({ kind }) => kind !== 'identity',
};

/** Logs repeat these by the thousand, so their rows share one fact. */
function asMilestone(identity: Identity | undefined): Milestone | undefined {
  if (!identity) return undefined;
  let milestone = identityMilestones.get(identity);
  if (!milestone) identityMilestones.set(identity, (milestone = { kind: 'identity', ...identity }));
  return milestone;
}

/** A command's own output has no header, so it is read as more lines of the record before it. */
function printedAfter({ line, endLine, message }: LogRecord): Milestone | undefined {
  return endLine > line ? identityOfPrinter(message.slice(message.indexOf('\n') + 1)) : undefined;
}

function identityOfPrinter(text: string): Milestone | undefined {
  const component = printerOf(text);
  return component && { kind: 'identity', component, doubt: 'likely' };
}

function always(milestone: Milestone): Reader {
  return () => milestone;
}

/** Components that share a process log the same words from different files. */
function signatureOf({ source }: LogRecord, subject: string): string {
  return detach(`${source.split(':', 1)[0]} ${subject}`);
}

function start(subject: string, component?: Component): Reader {
  return (record) => ({ kind: 'start', component, signature: signatureOf(record, subject) });
}

function version(named?: Component): Reader {
  return (record) => {
    const number = VERSION.exec(record.message)?.[0];
    return {
      kind: 'start',
      component:
        named ?? (record.source.includes('controllermanager.go') ? 'kube-controller-manager' : undefined),
      // A cloud's controller manager logs its version from a file of the same name.
      doubt: named ? undefined : 'likely',
      signature: signatureOf(record, `${named ?? ''} version`),
      version: number && detach(number),
    };
  };
}

function serving({ message }: LogRecord): Milestone {
  return { kind: 'ready', component: /:10258\b/.test(message) ? 'cloud-controller-manager' : undefined };
}

function campaign({ message }: LogRecord): Milestone {
  return { kind: 'campaigning', component: componentOfLease(message) };
}

function exit(record: LogRecord): Milestone {
  const reader = readerFor(record.message);
  const { component, doubt } = (reader !== exit && reader?.(record)) || {};
  return {
    kind: 'exit',
    isCommandError: /^(?:Error: |"command failed")/.test(record.message),
    component,
    doubt,
  };
}
