// What a request's URI asks for, by the rules that the API server routes with.
export interface RequestTarget {
  /** `pods`, `pods/eviction`, or `pods.metrics.k8s.io` where a group has a namesake of the core's. `/readyz` has none. */
  readonly resource: string | undefined;
  /** '' for the core group. */
  readonly apiGroup: string | undefined;
  readonly namespace: string | undefined;
  /** It names no one object. */
  readonly isCollection: boolean;
  /** It stays open for as long as its client likes. */
  readonly isLongRunning: boolean;
}

const RESOURCE_PATH =
  /^\/(?:api|apis\/([^/?]+))\/[^/?]+\/(watch\/|proxy\/)?(?:namespaces\/([^/?]+)\/(?!(?:status|finalize)(?:$|\?)))?([^/?]+)(?:\/([^/?]+)(?:\/([^/?]+))?)?/;
/** Events are left out, since both their groups hold the same objects. */
const CORE_RESOURCES = new Set([
  'pods',
  'nodes',
  'services',
  'endpoints',
  'namespaces',
  'secrets',
  'configmaps',
  'serviceaccounts',
  'bindings',
]);
const WATCH_PARAMETER = /[?&]watch=(?!false|0)/i;
const STREAMING_SUBRESOURCES = new Set(['attach', 'exec', 'log', 'portforward', 'proxy']);
/** Profiles, and the kubelet's side of those subresources. */
const STREAMING_PATH = /^\/(?:debug\/pprof|attach|containerLogs|cri|exec|portForward|run)\//;

export function parseRequestTarget(uri: string): RequestTarget {
  const match = RESOURCE_PATH.exec(uri);
  if (!match) {
    const isLongRunning = STREAMING_PATH.test(uri);
    return {
      resource: undefined,
      apiGroup: undefined,
      namespace: undefined,
      isCollection: false,
      isLongRunning,
    };
  }
  const {
    1: apiGroup = '',
    2: streamingVerb,
    3: namespace,
    4: resource = '',
    5: name,
    6: subresource,
  } = match;
  const qualified = apiGroup && CORE_RESOURCES.has(resource) ? `${resource}.${apiGroup}` : resource;
  return {
    // After a proxy's name comes its client's own path.
    resource: subresource && streamingVerb === undefined ? `${qualified}/${subresource}` : qualified,
    apiGroup,
    namespace: namespace ?? (resource === 'namespaces' ? name : undefined),
    isCollection: name === undefined,
    isLongRunning:
      streamingVerb !== undefined ||
      (subresource !== undefined && STREAMING_SUBRESOURCES.has(subresource)) ||
      WATCH_PARAMETER.test(uri),
  };
}
