// Which rule explains one record.
import { readGist, shapeOf } from '../parse/gist';
import { parseWebhookMessage, type WebhookMessage } from '../parse/webhook';
import type { Entry } from '../scan/entry';
import type { Level } from '../scan/header';
import { Openings } from '../scan/openings';
import { memoizedByWording } from '../scan/wording-memo';
import { MESSAGE_RULES } from './catalogue';
import { commandError } from './catalogue/command-error';
import { fatalExit } from './catalogue/fatal-exit';
import { goPanic } from './catalogue/go-panic';
import { goroutineDump } from './catalogue/goroutine-dump';
import { leaderElectionLost } from './catalogue/leader-election-lost';
import { unexplainedError } from './catalogue/unexplained-error';
import { unexplainedWarning } from './catalogue/unexplained-warning';
import { webhookDenied } from './catalogue/webhook-denied';
import { webhookFailedClosed } from './catalogue/webhook-failed-closed';
import { webhookFailedOpen } from './catalogue/webhook-failed-open';
import type { Rule } from './rule';
import { Verdict } from './verdict';

export const INFO_RULES = new Openings(
  MESSAGE_RULES.flatMap((rule) => (rule.infoOpenings ?? []).map((words) => [words, rule] as const)),
);
/** An info record of a client that has this word may tell of a webhook. */
export const CLIENT_KEYWORD = 'webhook ';
const REQUEST_LINE = /"HTTP" /y;
const CLIENT_RULES = MESSAGE_RULES.filter(({ id }) => id.endsWith('-seen-by-client'));

const WEBHOOK_RULES: Record<WebhookMessage['outcome'], Rule> = {
  'failed-open': webhookFailedOpen,
  'echo-open': webhookFailedOpen,
  'failed-closed': webhookFailedClosed,
  'echo-closed': webhookFailedClosed,
  denied: webhookDenied,
  'echo-denied': webhookDenied,
};

/** The API server's own info records repeat a webhook's failure; a client's are all that it says of one. */
export function classify(entry: Entry, isFromApiServer: boolean): Verdict | undefined {
  if (entry.kind === 'crash') return classifyCrash(entry);
  if (entry.level !== 'info') return recallProblem(entry);
  const infoRule = INFO_RULES.find(entry);
  if (infoRule) return classifyInfo(entry, [infoRule]);
  if (entry.content.form === 'json-unlevelled' && !entry.opensWith(REQUEST_LINE)) return recallProblem(entry);
  if (isFromApiServer || !entry.undecodedMessage.includes(CLIENT_KEYWORD) || entry.opensWith(REQUEST_LINE))
    return undefined;
  return classifyInfo(entry, CLIENT_RULES);
}

/** JSON has no warning level, so a record that a rule for warnings knows is taken to be one. */
export function effectiveLevelOf(entry: Entry): Level {
  const mayBeWarning = entry.content.form === 'json-unlevelled' && !entry.isTrace && !INFO_RULES.find(entry);
  return mayBeWarning && classify(entry, true) ? 'warning' : entry.level;
}

// Logs repeat themselves word for word, and trying every rule is the dearest step of a scan.
const recallProblem = memoizedByWording(classifyProblem);

function classifyProblem(record: Entry): Verdict | undefined {
  const { level, source } = record;
  const gist = readGist(record.message);
  if (level === 'fatal') {
    const [text = ''] = gist.text.split('\ngoroutine ', 1);
    const rule = leaderElectionLost.pattern?.test(text) ? leaderElectionLost : fatalExit;
    return new Verdict(rule, text, source);
  }
  const webhook = gist.text.includes('webhook') ? parseWebhookMessage(gist.text, source) : undefined;
  if (webhook) {
    return new Verdict(WEBHOOK_RULES[webhook.outcome], gist.text, source, { subject: webhook.name, webhook });
  }
  const rule = MESSAGE_RULES.find(({ pattern }) => pattern?.test(gist.text));
  if (rule === fatalExit) return new Verdict(rule, gist.text.replace(/^command failed: /, ''), source);
  if (rule) return new Verdict(rule, gist.text, source, { subject: rule.subject?.(gist) });
  if (level === 'info') return undefined;
  const unexplained = level === 'error' ? unexplainedError : unexplainedWarning;
  return new Verdict(unexplained, gist.text, source, { shape: `${source} ${shapeOf(gist.text)}` });
}

/** An info record has no `err`, and tells what went wrong under one of a few other keys. */
function classifyInfo(record: Entry, rules: readonly Rule[]): Verdict | undefined {
  const { text, pairs } = readGist(record.message);
  const values = pairs
    .filter(({ key }) => /^(?:message|output|delay|reason)$/.test(key))
    .map(({ value }) => value);
  const gist = { text: [text, ...values].join(': ').slice(0, 8192), pairs };
  const rule = rules.find(({ pattern }) => pattern?.test(gist.text));
  return rule && new Verdict(rule, gist.text, record.source, { subject: rule.subject?.(gist) });
}

function classifyCrash({ message }: Entry): Verdict {
  const [firstLine = ''] = message.split('\n', 1);
  if (firstLine.startsWith('Error: '))
    return new Verdict(commandError, firstLine.slice('Error: '.length), '');
  return new Verdict(/^(?:goroutine |SIGQUIT)/.test(firstLine) ? goroutineDump : goPanic, firstLine, '');
}
