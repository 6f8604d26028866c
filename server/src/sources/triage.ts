// Whether a file is worth reading, and as what: first by its path, and only then by its first bytes.
import { posix } from 'node:path';
import type { FileRole } from './bundle-file';
import { foreignFormatOf, isBinary } from './formats';
import { placeByLayout } from './layouts';
import { withoutCompression } from './layouts/file-names';
import type { Placement } from './layouts/layout';
import { reasonToKeepClosed, SECRET } from './secrets';
import type { Site } from './site';

export type Verdict =
  { readonly role: FileRole; readonly mayHoldLogs?: boolean } | { readonly reason: string };

const OTHER_OBJECTS = 'API objects other than Pods, Events and Services';
const NOT_A_LOG = 'not a log';

/** What a script prints before a command's output: a comment, a prompt, a Markdown fence, or the echo of `set -x`. */
const ECHOES = /^(?:(?:[#$+]|```|\/\/).*\r?\n|---|\s)*/;
const POD_TABLE = /^(?:NAMESPACE +)?NAME +READY +STATUS +RESTARTS/;

const NEVER_A_LOG =
  /\.(?:html?|css|js|map|svg|png|jpe?g|gif|ico|pdf|woff2?|md|rst|go|py|sh|ts|c|h|java|rb|rs|j2|tpl|conf|cfg|ini|toml|xml|service|crt|db|sqlite|prom)$|^(?:(?:kind|kubernetes)-version|(?:docker|podman)-info)\.txt$/i;

/** Why a file is not even opened. `linkTarget` is where it leads, if it is a symbolic link on disk. */
export function reasonToSkipPath(site: Site, linkTarget?: string): string | undefined {
  const { fullPath, named } = site;
  const secrecy = reasonToKeepClosed(site, linkTarget);
  if (secrecy || named) return secrecy;
  const role = roleByPath(fullPath);
  if (role === 'other-objects') return OTHER_OBJECTS;
  if (role === 'redundant') return 'another form of a file beside it';
  return !role && NEVER_A_LOG.test(posix.basename(withoutCompression(fullPath))) ? NOT_A_LOG : undefined;
}

/** Nothing, for an empty file. */
export function judgeHead({ fullPath, named }: Site, head: Buffer, text: string): Verdict | undefined {
  const format = foreignFormatOf(head);
  const verdict = format ? { reason: `${format}, which is not read` } : judgeText(text, fullPath);
  const isSecret = verdict && 'reason' in verdict && verdict.reason === SECRET;
  // The reader of a lone file explains what is wrong with it.
  return named === 'alone' && !isSecret && !(verdict && 'role' in verdict) ? { role: 'log' } : verdict;
}

/** An archive is read once, so this cannot wait to see what stands beside the file. */
function roleByPath(fullPath: string): Placement['role'] | undefined {
  return placeByLayout(fullPath, () => true)?.role;
}

function judgeText(head: string, fullPath: string): Verdict | undefined {
  if (head === '') return undefined;
  if (isMostlyBinary(head)) return { reason: 'a binary file' };
  const role = roleByPath(fullPath);
  if (role && role !== 'other-objects' && role !== 'redundant') return { role };
  if (/^\s*-----BEGIN [A-Z ]*PRIVATE KEY/.test(head)) return { reason: SECRET };
  if (/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6} \| /.test(head)) return { role: 'job' };
  return judgeObjects(head, fullPath) ?? judgeDescription(head) ?? judgeOtherText(head, fullPath);
}

function isNamedAsDocument(fullPath: string): boolean {
  return /\.(?:json|ya?ml)$/.test(withoutCompression(fullPath));
}

/** A log may quote a few raw bytes, and a crash or a rotation may leave a run of NUL in it. */
function isMostlyBinary(head: string): boolean {
  const text = head.replaceAll(/\0{16,}/g, '');
  return isBinary(head) && (!text.includes('\n') || [...text].filter(isBinary).length > text.length / 50);
}

function judgeObjects(head: string, fullPath: string): Verdict | undefined {
  const text = head.replace(ECHOES, '');
  if (!/^(?:\{\s*")?(?:apiVersion|kind|items|metadata)"?\s*:/.test(text)) return undefined;
  // Without their punctuation, JSON and YAML open alike.
  const opening = `${text
    .match(/\w[\w./-]*/g)
    ?.slice(0, 12)
    .join(' ')} `;
  const kind = /^(?:apiVersion \S+ )?kind (\w+)/.exec(opening)?.[1] ?? /^kind: (\w+)/m.exec(text)?.[1];
  if (opening.includes('apiVersion audit.k8s.io/')) return { reason: 'an audit log' };
  if (kind === 'ConfigMap') return { reason: OTHER_OBJECTS };
  // kubectl sorts keys, so a Secret's `data` comes before its `kind`.
  if (
    /^(?:apiVersion v1 |items |kind List )*(?:data|clusters|kind Secret(?:List)?) /.test(opening) ||
    kind === 'Secret' ||
    kind === 'Config'
  )
    return { reason: SECRET };
  // A cluster-info dump opens with the nodes, and a further document may be of any kind.
  const mayMatter =
    !kind || /^(?:(?:Pod|Event|Service)(?:List)?|NodeList|List)$/.test(kind) || /^---/m.test(text);
  if (mayMatter) return { role: 'objects', mayHoldLogs: true };
  // A program may print its configuration first.
  return isNamedAsDocument(fullPath) ? { reason: OTHER_OBJECTS } : { role: 'log', mayHoldLogs: true };
}

function judgeDescription(head: string): Verdict | undefined {
  if (POD_TABLE.test(head.replace(ECHOES, '')))
    return { reason: 'a table of pods, which says too little: save them with -o yaml' };
  if (!/^Name: +\S+[ \t]*[\r\n]{1,2}[A-Z][\w ]+: /.test(head.replace(ECHOES, ''))) return undefined;
  if (/^Node: /m.test(head)) return { role: 'description' };
  return { reason: /^Type: .*\s+Data\r?\n====/m.test(head) ? SECRET : OTHER_OBJECTS };
}

function judgeOtherText(head: string, fullPath: string): Verdict {
  const isJsonLog = /^\s*\{/.test(head) && /"(?:msg|log|message|textPayload)"\s*:/i.test(head);
  const isDocument = isNamedAsDocument(fullPath) || /^\s*<(?:!doctype|html|\?xml)|^#!\//i.test(head);
  return isDocument && !isJsonLog ? { reason: NOT_A_LOG } : { role: 'log' };
}
