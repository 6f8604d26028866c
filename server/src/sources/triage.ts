// Whether a file is worth reading, and as what: first by its path, and only then by its first bytes.
import { posix } from 'node:path';
import { Survey } from '../objects/session/survey';
import type { FileRole } from './bundle-file';
import { foreignFormatOf, isBinary } from './formats';
import { placeByLayout } from './layouts';
import { withoutCompression } from './layouts/file-names';
import type { Placement } from './layouts/layout';
import { isMinikubeLogs } from './layouts/minikube';
import { reasonToKeepClosed, SECRET } from './secrets';
import type { Site } from './site';
import { HEAD_BYTES } from './text-probes';

export type Verdict =
  { readonly role: FileRole; readonly mayHoldLogs?: boolean } | { readonly reason: string };

const NOT_A_LOG = 'not a log';

/** What a script prints before a command's output: a comment, a prompt, a Markdown fence, or the echo of `set -x`. */
const ECHOES = /^(?:(?:[#$+]|```|\/\/).*\r?\n|---|\s)*/;

const NEVER_A_LOG =
  /\.(?:html?|css|js|map|svg|png|jpe?g|gif|ico|pdf|woff2?|md|rst|go|py|sh|ts|c|h|java|rb|rs|j2|tpl|conf|cfg|ini|toml|xml|service|crt|db|sqlite|prom)$|^(?:(?:kind|kubernetes)-version|(?:docker|podman)-info)\.txt$/i;

/** Why a file is not even opened. `linkTarget` is where it leads, if it is a symbolic link on disk. */
export function reasonToSkipPath(site: Site, linkTarget?: string): string | undefined {
  const { fullPath, named } = site;
  const secrecy = reasonToKeepClosed(site, linkTarget);
  if (secrecy || named) return secrecy;
  const role = placementOf(fullPath)?.role;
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
function placementOf(fullPath: string): Placement | undefined {
  return placeByLayout(fullPath, () => true);
}

function judgeText(head: string, fullPath: string): Verdict | undefined {
  if (head === '') return undefined;
  if (isMostlyBinary(head)) return { reason: 'a binary file' };
  const { role, mayHoldLogs } = placementOf(fullPath) ?? {};
  if (role && role !== 'redundant') return { role, mayHoldLogs };
  if (/^\s*-----BEGIN [A-Z ]*PRIVATE KEY/.test(head)) return { reason: SECRET };
  if (/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6} \| /.test(head)) return { role: 'job' };
  return (
    judgeDocuments(head) ??
    (isNamedAsDocument(fullPath) ? undefined : judgeOutput(head)) ??
    judgeOtherText(head, fullPath)
  );
}

function isNamedAsDocument(fullPath: string): boolean {
  return /\.(?:json|ya?ml)$/.test(withoutCompression(fullPath));
}

/** A log may quote a few raw bytes, and a crash or a rotation may leave a run of NUL in it. */
function isMostlyBinary(head: string): boolean {
  const text = head.replaceAll(/\0{16,}/g, '');
  return isBinary(head) && (!text.includes('\n') || [...text].filter(isBinary).length > text.length / 50);
}

function judgeDocuments(head: string): Verdict | undefined {
  const text = head.replace(ECHOES, '');
  if (!/^(?:- |\[?\s*\{\s*")?(?:apiVersion|kind|items|metadata)"?\s*:/.test(text)) return undefined;
  // Without their punctuation, JSON and YAML open alike.
  const opening = `${text
    .match(/\w[\w./-]*/g)
    ?.slice(0, 12)
    .join(' ')} `;
  if (opening.includes('apiVersion audit.k8s.io/')) return { reason: 'an audit log' };
  // Among other objects, it is their reader that passes over a Secret.
  const kinds = [...text.matchAll(/(?<![\w.])kind"?: *["']?(\w+)/g)]
    .map(([, kind]) => kind)
    .filter((kind) => kind !== 'List');
  const holdsOnlySecrets =
    kinds.length > 0 && kinds.every((kind) => /^(?:Secret(?:List)?|Config)$/.test(kind ?? ''));
  const isWhole = head.length < HEAD_BYTES / 2 || !/^(?:---|items:)/m.test(text);
  const isKubeconfig = opening.startsWith('apiVersion v1 clusters ');
  return (holdsOnlySecrets && isWhole) || isKubeconfig
    ? { reason: SECRET }
    : transcriptOf(new Survey().write(head));
}

/** Descriptions, tables and statuses, alone or among logs. */
function judgeOutput(head: string): Verdict | undefined {
  if (
    /^Name: .*\n(?:.*\n){1,40}?Type: .*\s+Data\r?\n====/.test(head.replace(ECHOES, '').replaceAll('\r', ''))
  )
    return { reason: SECRET };
  const survey = new Survey().write(head).end();
  return survey.hasOutput || isMinikubeLogs(head) ? transcriptOf(survey) : undefined;
}

/** One that opens with a log can be followed as one. */
function transcriptOf({ hasLogs }: Survey): Verdict {
  return { role: hasLogs ? 'log' : 'objects', mayHoldLogs: true };
}

function judgeOtherText(head: string, fullPath: string): Verdict {
  const isJsonLog = /^\s*\{/.test(head) && /"(?:msg|log|message|textPayload)"\s*:/i.test(head);
  const isDocument = isNamedAsDocument(fullPath) || /^\s*<(?:!doctype|html|\?xml)|^#!\//i.test(head);
  return isDocument && !isJsonLog ? { reason: NOT_A_LOG } : { role: 'log' };
}
