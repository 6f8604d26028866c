// Credentials that their own form, or a fixed phrase before them, gives away.
import { afterPattern, anyOf, byPattern, isNoWord, looksGenerated, QUOTE, type Finder } from './values';

/** What each issuer's keys begin with, and what follows. */
const ISSUED_KEYS: Record<string, readonly [prefix: RegExp, rest: RegExp]> = {
  age: [/AGE-SECRET-KEY-1/, /\w{20,}/],
  Anthropic: [/sk-ant-/, /[\w-]{20,}/],
  Atlassian: [/ATATT3/, /[\w=-]{20,}/],
  AWS: [/A[KS]IA/, /[A-Z\d]{16}\b/],
  Ceph: [/AQ/, /[\w+/]{30,60}==/],
  DigitalOcean: [/do[opr]_v1_/, /[\da-f]{40,}/],
  'Docker Hub': [/dckr_[op]at_/, /[\w-]{20,}/],
  "Docker's config.json in base64": [/eyJhdXRocyI6|ewoJImF1dGhz|ewogICJhdXRo/, /[\w+/=]+/],
  'Fernet, as Keystone uses it': [/gAAAAA/, /[\w%=-]{20,}/],
  GitHub: [/gh[pousr]_|github_pat_/, /[\w-]{20,}/],
  GitLab: [/gl(?:pat|rt|dt|cbt|ptt|oas|agent)-/, /[\w.-]{19,}[\w-]/],
  Google: [/AIza|GOCSPX-|ya29\./, /[\w.-]{19,}[\w-]/],
  Grafana: [/glsa_|glc_/, /[\w+/=]{30,}/],
  'Hugging Face': [/hf_/, /[A-Za-z\d]{30,}/],
  K3s: [/K10/, /[\da-f]{64}::[\w.:-]+/],
  npm: [/npm_/, /[A-Za-z\d]{30,}/],
  OpenAI: [/sk-/, /(?:proj|svcacct|admin|None|or-v1)-[\w-]{20,}|[A-Za-z\d]{32,}/],
  OpenShift: [/sha256~/, /[\w-]{40,}/],
  'PEM in base64': [/LS0tLS1CRUdJTiB/, /(?:SU0EgUFJJ|QUklWQVRF|FQyBQUklW|PUEVOU1NI|FTkNSWVBU)[\w+/=]*/],
  PyPI: [/pypi-AgE/, /[\w-]{20,}/],
  SendGrid: [/SG\./, /[\w-]{16,64}\.[\w-]{16,}/],
  Shopify: [/shp(?:at|ca|pa|ss)_/, /[A-Za-z\d]{20,}/],
  Slack: [/xox[a-z]-|xapp-/, /\d[\w-]{10,}/],
  Stripe: [/[rs]k_(?:live|test)_|whsec_/, /[A-Za-z\d]{16,}/],
  Tailscale: [/tskey-/, /[\w-]{20,}/],
  Vault: [/hv[sbr]\./, /[\w-]{20,}/],
};
const KEYS = Object.values(ISSUED_KEYS);
/** An escape such as `\n` or `%3D` is no part of the next word. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}|\\u00[\da-f]{2}))/.source;

export const shapes: readonly Finder[] = [
  byPattern(
    new RegExp(anyOf(KEYS.map(([prefix]) => prefix))),
    new RegExp(`${WORD_START}(${anyOf(KEYS.map((parts) => parts.map((part) => anyOf([part])).join('')))})`),
    // A pod may well be named sk-admin-….
    (key) => !/^sk-[a-z\d]{1,20}(?:-[a-z\d]{1,20})+$/.test(key),
  ),
  byPattern(
    /private key/i,
    /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----((?:(?!-----)[^]){1,16384}(?=-----END)|(?:(?:\s|\\{1,8}[nr]){0,40}[\w+/=]{16,}){1,256})/,
  ),
  // In plain output each line of a key or of YAML is a record of its own, without the line that names it.
  byPattern(
    /^[ \t]{0,40}(?:value: |[A-Za-z\d+/]{16})/,
    /^[ \t]{0,40}(?:value: ["']?|(?=[A-Za-z\d+/]{16,200}={0,2}$))([^\s"']{8,200})["']?$/m,
    looksGenerated,
  ),
  // A JWT, whole or cut off.
  byPattern(
    /eyJ/,
    new RegExp(`${WORD_START}(eyJ(?:hbGci|0eXAi|raWQi|pc3Mi|hdWQi)[\\w-]*(?:\\.[\\w-]+){0,4})`),
  ),
  byPattern(/eyJ/, /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]*(?:\.[\w-]+)?)/),
  // A bootstrap token's first half is its public id. An Event's name looks alike, but ends in a time in hex.
  byPattern(
    /\.[a-z\d]{16}\b/,
    /(?<![\w./-])[a-z\d]{6}\.(?!1[4-9a-f][\da-f]{14})(?=[a-z]{0,15}\d)([a-z\d]{16})(?![\w-]|\.\w)/,
  ),
  byPattern(/certificate key/, /certificate key:(?:\s|\\{1,8}n){1,8}([\da-f]{64})/),
  // A password's hash, as crypt and LDAP write it.
  byPattern(/\$\w{1,8}\$|SHA/, /(?:\$(?:[156y]|2[abxy]|apr1|argon2id?)\$|\{S?SHA\d{0,3}\})([\w./$=,+]{16,})/),
  byPattern(
    /auth/i,
    new RegExp(
      `authorization(?:${QUOTE}?(?: ?[:=]>?|,) {0,4}(?:\\[|\\[\\]string\\{)?[ub]?${QUOTE}?)(?:bearer|basic|token|negotiate|ntlm|api-?key|ssws|splunk|oauth|bot) (?!(?:token|realm|auth|authentication)\\b)([\\w.~+/=:-]*[\\w=])`,
      'i',
    ),
  ),
  byPattern(/bearer/i, /\bbearer(?: |%20)([\w.~+/-]*[\w+/-]={0,2})/i, isNoWord),
  byPattern(/basic /i, /\bbasic ([A-Za-z\d+/]{8,}={0,2})/i, (value) =>
    /^[ -9;-~]*:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1')),
  ),
  // SQL. A sentence may say "identified by" too, as Alembic does of a revision.
  afterPattern(
    /identified/i,
    /\b(?<!\brevision )identified\s{1,8}(?:(?:with|via) \S{1,40} (?:by|as|using)|by)\s{1,8}(?:password\s{1,8})?/i,
    ({ isQuoted, text }) => isQuoted || looksGenerated(text),
  ),
  afterPattern(/identified/i, /\bIDENTIFIED BY (?!PASSWORD|RANDOM)/),
  afterPattern(/pass/i, /\bset password for \S{1,120} ?= ?/i),
  // A line of .pgpass, which is host, port, database, user and password.
  byPattern(
    /:(?:[56]432|\*):/,
    /(?<![^\s"'])[\w.*-]{1,253}:(?:[56]432|\*):[\w*-]{1,63}:[\w*-]{1,63}:([^\s"']+)/,
  ),
  byPattern(/setuser/i, /\bsetuser(?: [^\s>]{1,64}){1,12} ["']?>([^\s"']+)/i),
  // SASL, as mail and AMQP clients log it.
  byPattern(/AUTH /, /\bAUTH (?:PLAIN|LOGIN|XOAUTH2) ([A-Za-z\d+/]{8,}={0,2})/, isNoWord),
  // Python's pair of a user and a password.
  afterPattern(/auth/i, new RegExp(`auth(?: ?= ?)?\\(u?${QUOTE}[\\w.@-]{1,64}${QUOTE}, ?`, 'i')),
  // What a script pipes into a program that reads a password.
  afterPattern(
    /pass/i,
    /\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?=[^|\n]{1,200}\|[^|\n]{0,200}?(?:--password-stdin|passwd\b))/,
  ),
];
