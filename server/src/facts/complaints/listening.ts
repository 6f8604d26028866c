// How programs say that they listen, and that they have started.

export interface Port {
  readonly port: number;
  /** Only if it names one, such as `127.0.0.1` or `0.0.0.0`. */
  readonly host: string | undefined;
}

const MENTIONS_START = /isten|erving|tart|unning|eady|ound to|, port=|; port: /;
const LISTENS =
  /\b(?:listen(?:ing|er|s)?|serving|running (?:on|at)|bound to|start(?:ed|ing)\b.{0,60}?\b(?:server|service|on|at)|server (?:started|running|is running)|ready for connections|Running mode=\w+|bind-address)\b/i;
const ADDRESS =
  /(?:\/\/|[ "'=])(?<host>\d{1,3}(?:\.\d{1,3}){3}|\[[0-9a-f:]{2,45}\]|localhost|\*|\+|::|):(?<port>\d{2,5})(?![\w:]|\.\d)|(?:(?:address "(?<named>[^"]{1,45})", )?\bport(?:\(s\))?[:=]? ?"?:?|\blistening (?:on|at) )(?<number>\d{2,5})\b(?!\.\d)/i;
const CALLS_OUT = /\bconnect(?:ed|ing|ion)? to\b|\bclient\b.{0,20}\bto\b/i;
const READY =
  /\bStarted \w+ in \d|\b(?:application|server|service) (?:has |is )?(?:started|ready)\b|\bstartup complete|\bstarted successfully|\bready (?:to (?:accept|serve|handle)|for (?:connections|start up))|\bstart worker processes/i;

/** A cheap test, before the message is parsed. */
export function mayTellOfStart(message: string): boolean {
  return MENTIONS_START.test(message);
}

export function portIn(text: string): Port | undefined {
  const from = CALLS_OUT.test(text) ? -1 : text.search(LISTENS);
  const { host, named, port, number } = (from < 0 ? undefined : ADDRESS.exec(text.slice(from))?.groups) ?? {};
  const value = Number(port ?? number);
  return value > 0 && value <= 65_535 ? { port: value, host: (host ?? named) || undefined } : undefined;
}

export function saysReady(text: string): boolean {
  return READY.test(text);
}
