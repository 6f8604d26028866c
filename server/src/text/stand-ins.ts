// Replaces what identifies a network or a person. Stand-ins are numbered as they appear, so none can be reversed.
import { maskCredentials } from './credentials';
import { detach } from './safe-text';

/** One pass reads them all, so that no stand-in is replaced again. An escape is no part of the next word. */
const WORDS = new RegExp(
  [
    /%[\dA-F]{2}|\\(?:u[\da-f]{4}|[nrt])/,
    /(?<!:\/\/)(?!REDACTED@|git@)(\w[\w.+-]{0,63}(?:@|%40)(?:[a-z\d-]{1,63}\.){1,8}(?!service|slice|socket|scope)[a-z]{2,24})(?![\w-])/,
    /((?:[\da-f]{1,4}:|(?<!\w):)(?:[\da-f]{0,4}:){1,6}(?:[\da-f]{1,4}|:|(?<=::)))(?!\w|\.\d|:\d+\.\d)/,
    /([a-z\d][a-z\d-]*(?:\.[a-z\d][a-z\d-]*){0,32})/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

const OCTET = /(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)/.source;
const DOTTED_ADDRESS = `(?<![a-z\\d]|\\d\\.)${OCTET}(?:\\.${OCTET}){3}(?![a-z\\d]|\\.\\d{1,3}\\b)`;
const DASHED_ADDRESS = `(?<=^|[a-z]\\d?[.-])${OCTET}(?:-${OCTET}){3}(?![a-z\\d]|-\\d+\\b)`;
const IPV4 = new RegExp(`${DOTTED_ADDRESS}|${DASHED_ADDRESS}`, 'gi');
const KEPT_ADDRESS = /^(?:127\.|0\.0\.0\.0$|255\.|\[::1?\]$)/;
const DOCUMENTATION_NETWORKS = ['192.0.2', '198.51.100', '203.0.113'];
const HOSTS_PER_NETWORK = 254;

const IN_CLUSTER =
  /^(?:localhost(?:\.localdomain)?|kubernetes(?:\.default)?)$|(?:^|\.)(?:svc|cluster\.local|in-addr\.arpa)$/;
const PUBLIC =
  /(?:^|\.)(?:(?:k8s|x-k8s|kubernetes|docker|quay|gcr|ghcr|etcd|containerd|cncf|cert-manager|istio|cilium|openshift|opentelemetry|prometheus)\.io|(?:docker|github|gitlab|coreos|mcr\.microsoft)\.com|(?:golang|uber|letsencrypt|projectcalico|freedesktop)\.org|public\.ecr\.aws|gopkg\.in|helm\.sh)$/;
/** Only endings that files and fields seldom have: `.sh`, `.info` and `.name` are domains too. */
const QUALIFIED_NAME =
  /^(?!spec\.|status\.|metadata\.).+\.(?:com|net|org|edu|gov|mil|biz|io|dev|cloud|tech|xyz|ai|co|eu|us|uk|de|fr|nl|ch|se|fi|dk|cz|ru|cn|jp|kr|au|nz|ca|br|internal|local|localdomain|novalocal|openstacklocal|lan|corp|intra|intranet|arpa|example|invalid)$|^(?!spec\.|status\.|metadata\.)[^.]+\..+\.(?:app|test|home|lab|site|online|aws|at|be|es|it|no|pt|ie|il|sg|hk|tw|za|mx|me|tv)$/;
/** Where any word is a host's name. In a template, `#` stands for an address. */
const HOST_POSITION = new RegExp(
  [
    /(?<=:\/\/(?<!(?:unix|file|etcd-endpoints|containerd|docker|docker-pullable|cri-o):\/\/)(?:[^\s/"]{1,200}@)?)(?![^\s/"@]{1,200}@)/,
    /(?<=\blookup )(?=[\w.-]{1,253}(?: on [\d[#]|: ))/,
    /(?<=(?:dial (?:tcp|udp)[46]? |@tcp\())(?=[\w.-]{1,253}:\d)/,
    /(?<=is valid for (?:[\w.*:-]{1,253}, ){0,200}(?:not )?(?:\*\.)?)(?!not |(?:an?|the|all|this|only|one|\d+\w?) )|(?<=wanted to match )/,
    /(?<=\b(?:[Ii]mage|pull|reference)[ =:\\"']{1,8})(?=[\w-]{1,63}\.[\w.-]{1,190}\/)|(?<![\w./-])(?=[a-z][\w.-]{0,252}:\d{2,5}\/[a-z])/,
    /(?<![\w./-])(?=(?:[a-z\d-]{1,63}\.){2,8}(?!go:|py:|js:|cc:|rs:|log:|txt:|ya?ml:|json:)[a-z]{2,24}:\d{2,5}\b)/,
    /(?<![\w./-])(?=(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\/[\w./-]{1,200}(?::\w|@sha))/,
    /(?<=(?:resolve host:?|translate host name|unknown host|UnknownHostException:|ENOTFOUND|EAI_AGAIN|(?:MySQL|connection to) server (?:on|at)|host not found in upstream|bad address) [\\"']{0,4})/,
    /(?<=\b(?:host|[Hh]ost[Nn]ame)=[\\"']{0,4})(?!\w{1,8}:\/\/)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);
const VERSION_POSITION = /(?<=version[ =:\\"]{1,6}|(?:Chrome|Edg)\/)/iy;
const MAX_NAME_LENGTH = 253;

/** As a host's name these identify nobody, and anywhere else they are ordinary words. */
const COMMON_NAME =
  /^(?:api|app|backend|cache|cluster|container|controller|database|db|error|etcd|gateway|host|image|info|kube-[a-z-]+|kubelet|master|name|network|node|pod|proxy|registry|server|service|storage|the|unix|warning|web|webhook)$/;

/**
 * The same value gets the same stand-in for as long as one redactor is used. Some names show as hosts only by where
 * they stand. They are then replaced wherever they come later, and everywhere if one of the `related` texts shows them.
 */
export function createRedactor(
  nodeNames: Iterable<string>,
  related: Iterable<string> = [],
): (text: string) => string {
  const nodePattern = patternOfNodes(nodeNames);
  const knownHosts = new Set<string>();
  const node = numbered((number) => `node-${number}.example`);
  const host = numbered((number) => `host-${number}.example`);
  const email = numbered((number) => `user-${number}@mail.example`);
  const ipv4 = numbered(nthIpv4);
  const ipv6 = numbered(nthIpv6);

  function replaceIpv4(written: string): string {
    const address = written.replaceAll('-', '.');
    if (KEPT_ADDRESS.test(address)) return written;
    return address === written ? ipv4(address) : ipv4(address).replaceAll('.', '-');
  }

  function replaceIpv6(written: string): string {
    const url = `http://[${written}]`;
    const isFingerprint = /^(?:\w\w:)+\w\w$/.test(written);
    if (isFingerprint || !/\d/.test(written) || !URL.canParse(url)) return written;
    const { hostname } = new URL(url);
    return KEPT_ADDRESS.test(hostname) ? written : ipv6(hostname);
  }

  function isHost(name: string, text: string, offset: number): boolean {
    const lowerCase = name.toLowerCase();
    if (knownHosts.has(lowerCase)) return true;
    if (IN_CLUSTER.test(lowerCase) || name.length > MAX_NAME_LENGTH || !/[a-z]/.test(lowerCase)) return false;
    // In mixed case it is code, such as `System.Net`.
    if (QUALIFIED_NAME.test(name === name.toUpperCase() ? lowerCase : name)) return true;
    if (!matchesAt(HOST_POSITION, text, offset)) return false;
    if (!COMMON_NAME.test(lowerCase)) knownHosts.add(detach(lowerCase));
    return true;
  }

  function replaceName(name: string, text: string, offset: number): string {
    const lowerCase = name.toLowerCase();
    if (PUBLIC.test(lowerCase) || matchesAt(VERSION_POSITION, text, offset)) return name;
    const [front = '', nodeName, back = ''] = nodePattern?.exec(name)?.slice(1) ?? [];
    if ((!nodeName || back) && isHost(name, text, offset)) return host(lowerCase);
    if (!nodeName) return name.replace(IPV4, replaceIpv4);
    return front.replace(IPV4, replaceIpv4) + node(nodeName.toLowerCase()) + back.replace(IPV4, replaceIpv4);
  }

  function replaceWord(
    word: string,
    mailbox: string | undefined,
    address: string | undefined,
    name: string | undefined,
    offset: number,
    text: string,
  ): string {
    if (mailbox) return email(mailbox.toLowerCase().replace('%40', '@'));
    if (address) return replaceIpv6(address);
    return name ? replaceName(name, text, offset) : word;
  }

  for (const text of related)
    for (const { 3: name, index } of text.matchAll(WORDS)) if (name) isHost(name, text, index);
  return (text) => maskCredentials(text).replace(WORDS, replaceWord);
}

/** The names that show as hosts by where they stand in it, each as a short text that shows the same. */
export function hostCluesIn(text: string): string[] {
  return [...text.matchAll(WORDS)].flatMap(({ 3: name, index }) =>
    name && matchesAt(HOST_POSITION, text, index) ? detach(`host=${name}`) : [],
  );
}

/** Splits a name around the node's in it: alone, at the end of a static pod's, or at the start of an Event's. */
function patternOfNodes(nodeNames: Iterable<string>): RegExp | undefined {
  const names = [...nodeNames]
    .filter((name) => /^[a-z\d.-]+$/i.test(name) && /[a-z]/i.test(name) && !IN_CLUSTER.test(name))
    // The journal gives a node's name without its domain.
    .flatMap((name) => [name, ...(/^[a-z]+[\d-][^.]*(?=\.)/i.exec(name) ?? [])])
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replaceAll('.', '\\.'));
  return names.length > 0 ? new RegExp(`^(|.*?[.-])(${names.join('|')})(|\\..*)$`, 'i') : undefined;
}

function numbered(standIn: (number: number) => string): (value: string) => string {
  const numbers = new Map<string, number>();
  return (value) => {
    if (!numbers.has(value)) numbers.set(detach(value), numbers.size + 1);
    return standIn(numbers.get(value) ?? 0);
  };
}

/** When the documentation ranges run out, the reserved 240.0.0.0/4 follows. */
function nthIpv4(number: number): string {
  const index = Math.floor((number - 1) / HOSTS_PER_NETWORK);
  const network =
    DOCUMENTATION_NETWORKS[index] ?? [240 + (index >> 16), (index >> 8) & 255, index & 255].join('.');
  return `${network}.${((number - 1) % HOSTS_PER_NETWORK) + 1}`;
}

function nthIpv6(number: number): string {
  const groups = number > 0xffff ? [number >> 16, number & 0xffff] : [number];
  return `2001:db8::${groups.map((group) => group.toString(16)).join(':')}`;
}

function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}
