// Passwords on a command line, as a shell echoes it or as a program prints its list of arguments.
import {
  anyOf,
  isNoWord,
  isPlaceholder,
  looksGenerated,
  matchAt,
  QUOTE,
  startOfValueAt,
  valueAt,
  type Finder,
  type Span,
} from './values';

interface Usage {
  /** The program, or the subcommand. */
  readonly command: RegExp;
  /** What stands before the secret: in the same argument, or as the one before it. */
  readonly flag?: RegExp;
  /** Without a flag: which of the arguments that are no flags it is, from 1. */
  readonly position?: number;
  /** The secret follows a name in its argument, as in `user:password`. */
  readonly name?: RegExp;
  /** The flag alone prompts for the password, and the next argument is something else. */
  readonly isAttached?: boolean;
}

const USER = /[^\s:"']{0,128}:/y;
const KEY = /[\w.-]{1,253}=/y;

const USAGES: readonly Usage[] = [
  { command: /mysql\w*|maria(?:db|backup)[\w-]*|xtrabackup|7za?/, flag: /^-p/, isAttached: true },
  { command: /mysqladmin|mariadb-admin/, flag: /^password$/ },
  {
    command:
      /login|sshpass|mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell|rabbitmqadmin|user(?:add|mod)/,
    flag: /^-p/,
  },
  { command: /(?:redis|valkey|keydb)-(?:cli|benchmark)/, flag: /^(?:-a|AUTH|auth)$/ },
  { command: /ldap(?:search|add|modify|delete|whoami|passwd)/, flag: /^-w/ },
  { command: /[sl]{1,2}d?appasswd/, flag: /^-s$/ },
  { command: /ipmitool|sqlcmd|mosquitto_[ps]ub|unzip|zip/, flag: /^-P/ },
  { command: /ssh-keygen/, flag: /^-N$/ },
  { command: /snmp(?:bulk)?(?:get|walk|set)/, flag: /^-c/ },
  { command: /openssl/, flag: /^-[kK]$/ },
  { command: /ceph|rbd|rados/, flag: /^--key(?:=|$)/ },
  { command: /curl/, flag: /^(?:-[a-zA-Z#]{0,8}?u|--user(?:=|$))/, name: USER },
  { command: /curl/, flag: /^(?:-U|--proxy-user(?:=|$))/, name: USER },
  { command: /etcdctl|ctr|crictl/, flag: /^(?:-u|--user(?:=|$))/, name: USER },
  { command: /httpie|http|xh/, flag: /^(?:-a$|--auth(?:=|$))/, name: USER },
  { command: /smbclient/, flag: /^-U/, name: /[^\s%"']{1,128}%/y },
  { command: /add_user|change_password|authenticate_user|set_password/, position: 2 },
];
/** These say as much of any program. */
const ANYWHERE: readonly (Omit<Usage, 'command'> & { readonly confirm?: (value: string) => boolean })[] = [
  { flag: /^--(?:src-|dest-)?creds(?:=|$)/ },
  { flag: /^(?:-u|--user(?:=|$))/, name: /(?!system:)[^\s:"']{1,128}:/y, confirm: isUnlikeName },
  { flag: /^(?:-[pPw]$|-p|unseal$|login$|AUTH$)/, confirm: looksGenerated },
  { flag: /^--set(?:-string|-literal)?(?:=|$)/, name: /[^\s="']{1,253}=/y, confirm: looksGenerated },
];
const SECRET_LITERAL = { flag: /^--from-literal(?:=|$)/, name: KEY };
/** `htpasswd -b` and `mc alias set` end with the secret, which is the one argument that is neither a name nor a path. */
const ENDS_WITH_SECRET = /^(?:htpasswd|mc|ceph-authtool)$/;

const COMMANDS = USAGES.map((usage) => ({ usage, pattern: new RegExp(`^${anyOf([usage.command])}$`) }));
const ANY_COMMAND = new RegExp(`^${anyOf(USAGES.map(({ command }) => command))}$`);
/** An escape, a string's prefix and a list's punctuation are skipped. */
const ARGUMENTS = /\\[nrt]|[ub](?=\\*["'])|-(?= )|(\||[^\s"'`\\,;|[\]()]+)/g;
/** From the end of one argument to the start of the next, or to its opening quote. */
const GAP = new RegExp(`${QUOTE}?(?:(?:\\s|\\\\+n){1,40}- +|,? ?\\\\?\\s{0,40})`, 'y');
const PORTS_OR_FLAG = /^(?:(?:[\d.]+:)?\d+:\d+(?:\/\w+)?$|--?[a-z][a-z-]*(?:=|$))/;
const MAX_ARGUMENTS = 60;

export const commandArguments: Finder = {
  hint: /(?<![\w-])-(?:[a-zA-Z]|-(?:user|proxy-user|auth[= ]|key[= ]|set|from-literal))|creds|_user\b|[_ '"]password\b|\b(?:unseal|login|mc|AUTH|auth)[ '"\\]/,
  find: findInArguments,
};

function* findInArguments(text: string): Iterable<Span> {
  /** How many arguments ago each command began, and how many of those were no flags. */
  const open = new Map<Usage, { all: number; positional: number }>();
  let [readTo, sinceUser, sinceLast, isConfigMap] = [0, Infinity, Infinity, false];
  for (const { 1: word, index } of text.matchAll(ARGUMENTS)) {
    if (word === undefined || index < readTo) continue;
    if (word === '|' || word === '&&') open.clear();
    const secretOf = (
      usage: Omit<Usage, 'command'>,
      confirm?: (value: string) => boolean,
    ): Span | undefined => secretAfterFlag(text, index, word, usage, confirm);
    let secret: Span | undefined;
    for (const [usage, seen] of open) {
      seen.all += 1;
      if (!word.startsWith('-')) seen.positional += 1;
      const own = seen.positional === usage.position ? argumentAt(text, index) : secretOf(usage);
      // Each takes one: in `sshpass -p secret ssh -p 22` the second is a port.
      if (own ?? seen.all > MAX_ARGUMENTS) open.delete(usage);
      secret ??= own;
    }
    if (/^(?:secret|configmap|cm)$/.test(word)) isConfigMap = word !== 'secret';
    if (!isConfigMap) secret ??= secretOf(SECRET_LITERAL);
    if ((sinceUser += 1) <= 4) secret ??= secretOf({ flag: /^-p$/ }, isUnlikeName);
    if ((sinceLast += 1) <= 6 && isUnlikeName(word)) secret ??= argumentAt(text, index);
    for (const usage of ANYWHERE) secret ??= secretOf(usage, usage.confirm);
    if (secret) {
      readTo = secret.end;
      yield secret;
    }
    if (/^(?:-[uU]|--user(?:name)?\b)/.test(word)) sinceUser = 0;
    const program = word.slice(word.lastIndexOf('/') + 1);
    if (ENDS_WITH_SECRET.test(program)) sinceLast = 0;
    if (!ANY_COMMAND.test(program)) continue;
    for (const { usage, pattern } of COMMANDS)
      if (pattern.test(program)) open.set(usage, { all: 0, positional: 0 });
  }
}

function secretAfterFlag(
  text: string,
  index: number,
  word: string,
  { flag, name, isAttached }: Omit<Usage, 'command'>,
  confirm: (value: string) => boolean = () => true,
): Span | undefined {
  const written = flag?.exec(word)?.[0];
  if (written === undefined) return undefined;
  const end = index + written.length;
  const isApart = written === word && !/^\\{0,7}["'][^\s,\]]/.test(text.slice(end, end + 9));
  const offset = isApart ? end + (matchAt(GAP, text, end)?.[0].length ?? 0) : end;
  if (isApart && !/\s|,/.test(text.slice(end, offset))) return undefined;
  const argument = startOfValueAt(text, offset);
  const skipped = name ? matchAt(name, text, argument.start)?.[0].length : 0;
  if (skipped === undefined) return undefined;
  // The quote may open the argument, or only the secret in it.
  const own = argument.isQuoted ? argument : startOfValueAt(text, offset + skipped);
  const judged = argument.isQuoted ? own.text.slice(skipped) : own.text;
  if (isPlaceholder(judged) || PORTS_OR_FLAG.test(judged) || !confirm(judged)) return undefined;
  if (isAttached && isApart && !isUnlikeName(judged)) return undefined;
  if (argument.isQuoted) return { start: argument.start + skipped, end: valueAt(text, offset).end };
  return isApart ? valueAt(text, offset + skipped) : argumentAt(text, index, offset + skipped);
}

/** From `start` to the end of the argument that begins at `index`. In a list, that is its closing quote. */
function argumentAt(text: string, index: number, start = index): Span {
  const quote = /\\{0,7}["']$/.exec(text.slice(Math.max(0, index - 8), index))?.[0];
  const isListed =
    quote &&
    (start === index ||
      /[,[] ?u?$/.test(text.slice(Math.max(0, index - quote.length - 3), index - quote.length)));
  return isListed ? { start, end: valueAt(text, index - quote.length).end } : valueAt(text, start);
}

/** It is no word, number, path, address or object's name. */
function isUnlikeName(value: string): boolean {
  return (
    isNoWord(value) && /[A-Za-z]/.test(value) && !/^[\w.:=]*\/|^[a-z\d]*(?:[-_.:=][a-z\d]*)+$/.test(value)
  );
}
