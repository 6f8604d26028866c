// What only one run or one cluster has in its names. With it blanked, two runs call the same thing alike.

const BLANK = '#';
/** From 30000 on, ports are handed out at random. */
const RANDOM_PORT = /[3-6]\d{4}/.source;
const GENERATED = /[24-9b-df-hj-np-tvwxz]/.source;

const SPECIFICS = new RegExp(
  [
    /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/,
    /\d{1,3}(?:[.-]\d{1,3}){3}|\[[\da-f:]{2,40}\]/,
    // A hash, and a time or a build's number. A port and a short version stay.
    /(?=[a-f]{0,63}\d)[\da-f]{7,64}|\d{6,}|(?<=[._-]|\/[\w.-]{1,128}\/[\w.-]{1,128}:)\d{4,}/,
    new RegExp(RANDOM_PORT),
    // The number of a change, or of a namespace that was made for one.
    /(?<=\b(?:pr|mr|pull|review|preview|change)-)\d+|(?<=\b(?:build|ci|e2e|run|pipeline)-)\d{3}|(?<=-)\d{3}(?=\/)/,
    // Without a digit inside it, a word without vowels may as well be somebody's abbreviation.
    new RegExp(`(?<=-)(?=[a-z]{0,8}\\d{1,9}[a-z])${GENERATED}{5,10}`),
    new RegExp(`(?<=\\b(?:kube-api-access|token|csr|e2e|test|ci|pr)-)(?!\\w\\wsql)${GENERATED}{5}`),
  ]
    .map(({ source }) => `(?<![a-z\\d])(?:${source})(?![a-z\\d])`)
    .concat(/(?<=\b[pm]r)\d+\b/.source)
    .join('|'),
  'g',
);
const BLANKS_IN_A_ROW = /#(?:-(?:#|\d{1,3}\b))+/g;
/** Whether or not the node is known. */
const STATIC_POD =
  /(?<=\bkube-system\/(?:etcd|kube-apiserver|kube-controller-manager|kube-scheduler)-)[a-z\d.-]+/g;

/** The text is a name, or several with slashes between them. A pod's generated suffix must be gone already. */
export function withoutRunSpecifics(text: string, nodeNames: ReadonlySet<string> = new Set()): string {
  return text
    .replace(STATIC_POD, BLANK)
    .replace(/[a-z\d][a-z\d.-]*/gi, (name) => withoutNode(name, nodeNames))
    .replace(SPECIFICS, BLANK)
    .replace(BLANKS_IN_A_ROW, BLANK);
}

/** In a static pod's lasting name, its node's number is gone as if it were a replica's. */
export function nodeNamesIn(nodes: readonly string[]): Set<string> {
  return new Set(nodes.flatMap((name) => [name, name.replace(/-\d+$/, '')]));
}

/** A node's own name, or the end of a static pod's. */
function withoutNode(name: string, nodeNames: ReadonlySet<string>): string {
  if (nodeNames.size === 0) return name;
  const start = [...name.matchAll(/^|(?<=-)/g)].find(({ index }) => nodeNames.has(name.slice(index)));
  return start ? name.slice(0, start.index) + BLANK : name;
}
