// Whether a text names an object or an image, and not merely one that is spelt much the same.
import { excerpt } from '../../../text/safe-text';
import { UserError } from '../../../user-error';
import { kindBeside, mayBeOfKind } from './kind-beside';

export interface Target {
  /** Each is unknown unless it was typed, or the cluster tells. */
  readonly kind?: string | undefined;
  readonly container?: string | undefined;
  readonly namespace: string | undefined;
  readonly name: string;
  readonly isImage: boolean;
}

const TYPED_NAME = /^\w[\w.:/@-]{0,511}$/;
const OBJECT_NAME = /^(?:([a-z\d-]+)\/)?([\w.-]+)$/;
const HUB_DEFAULTS = /^(?:(?:index\.|registry-1\.)?docker\.io\/)?(?:library\/)?/;

/** How much is looked at on either side of a name. */
const CONTEXT = 130;
/** A name may follow an escape such as `\n` or `%3D`. */
const GOES_ON_BEFORE = /(?:[A-Za-z\d]|[A-Za-z\d][.-])(?<!\\[nrt]|%[\dA-F]{2}|\\u[\da-f]{4})$/;
const GOES_ON_AFTER = /^[.-]?[A-Za-z\d]/;
/** An Event is named for its object, and a host for its Service or its pod. */
const DERIVED_NAME = /^\.(?:[\da-f]{16}\b|(?:[a-z\d-]+\.){1,2}svc\b)/;
const NAMESPACE_AFTER = /^_([a-z\d-]+)(?:\(|_[\da-f]{8}|(?![\w-]))|^\.(?:[a-z\d-]+\.)?([a-z\d-]+)\.svc\b/;
/** In a request's path, a path on a node or in etcd, or as `NAMESPACE/`. An image's owner stands in the same place. */
const NAMESPACE_BEFORE =
  /\/namespaces\/([a-z\d-]+)\/[a-z]+\/$|\/pods\/([a-z\d-]+)[_/]$|(?:^|[^\w./-]|\/(?:specs|endpoints)\/|\.[a-z]+\/)(?!(?:[Pp]ods?|[Ss]ervices?|svc)\/)([a-z\d-]+)\/$/;
const NAMESPACE_FIELD = /namespace\\*"?(?:[:=] ?\\*"?| \\*")([a-z\d-]+)(?![\w.-])/gi;

const IMAGE_GOES_ON_BEFORE = /[\w./-]$(?<!:\/\/|\\[nrt])/;
const HUB_BEFORE = /(?:(?:index\.|registry-1\.)?docker\.io\/(?:v2\/)?)?(?:library\/)?$/;
const IMAGE_GOES_ON_AFTER = /^(?:[\w-]|\.\w|\/(?!manifests\/|blobs\/))/;

/** From `NAME`, `NAMESPACE/NAME` or an image. */
export function parseTarget(typed: string): Target {
  const text = typed.trim();
  if (!TYPED_NAME.test(text))
    throw new UserError(
      `"${excerpt(typed, 60)}" is not a name: write NAME, NAMESPACE/NAME, KIND/NAMESPACE/NAME or an image.`,
    );
  const [, namespace, name] = OBJECT_NAME.exec(text) ?? [];
  return name && namespace !== 'library'
    ? { namespace, name, isImage: false }
    : { namespace: undefined, name: text.replace(HUB_DEFAULTS, ''), isImage: true };
}

/** Whether a pod is the target. */
export function isTarget(target: Target, namespace: string | undefined, name: string | undefined): boolean {
  return (
    mayBeOfKind(target.kind, 'Pod') &&
    name === target.name &&
    (!namespace || !target.namespace || namespace === target.namespace)
  );
}

export function mentions(text: string, target: Target): boolean {
  const name = target.isImage ? target.name.replace(/:latest$/, '') : target.name;
  let isNamed = false;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const before = text.slice(Math.max(0, at - CONTEXT), at);
    const after = text.slice(at + name.length, at + name.length + CONTEXT);
    if (target.isImage) {
      if (isWholeImage(before, after) && (name === target.name || !/^:(?!latest\b)\w/.test(after)))
        return true;
    } else if (isWholeName(before, after)) {
      if (target.kind && !mayBeOfKind(target.kind, kindBeside(before, after, text, target.namespace)))
        continue;
      const namespace = target.namespace && namespaceBeside(before, after);
      if (namespace === target.namespace) return true;
      isNamed ||= namespace === undefined;
    }
  }
  if (!isNamed) return false;
  const namespaces = [...text.matchAll(NAMESPACE_FIELD)].map(([, namespace]) => namespace);
  return namespaces.length === 0 || namespaces.includes(target.namespace);
}

function isWholeName(before: string, after: string): boolean {
  const isDerived = DERIVED_NAME.test(after);
  if (GOES_ON_AFTER.test(after) && !isDerived) return false;
  return !GOES_ON_BEFORE.test(before.slice(-8)) || (isDerived && before.endsWith('.'));
}

function isWholeImage(before: string, after: string): boolean {
  return !IMAGE_GOES_ON_AFTER.test(after) && !IMAGE_GOES_ON_BEFORE.test(before.replace(HUB_BEFORE, ''));
}

function namespaceBeside(before: string, after: string): string | undefined {
  return (NAMESPACE_BEFORE.exec(before) ?? NAMESPACE_AFTER.exec(after))?.slice(1).find(Boolean);
}
