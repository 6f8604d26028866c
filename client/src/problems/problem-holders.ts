export interface Diagnosed {
  readonly uri: string;
  /** The log itself, for a log and for each view of it. */
  readonly log: string;
  readonly hasTab: boolean;
  /** Its diagnostics are only notices about the file, which no view repeats. */
  readonly isCompressed: boolean;
}

/**
 * A view repeats its log's problems, so only one of them shows any: the one that was last in front,
 * or else the log. `inFront` lists URIs with the latest last.
 */
export function problemHolders(diagnosed: readonly Diagnosed[], inFront: readonly string[]): Set<string> {
  const rank = ({ uri, log }: Diagnosed): number => Math.max(inFront.indexOf(uri), uri === log ? -0.5 : -1);
  const candidates = diagnosed
    .filter(({ uri, log, hasTab, isCompressed }) => !isCompressed && (hasTab || uri === log))
    .sort((a, b) => rank(a) - rank(b));
  const bestOfEachLog = new Map(candidates.map(({ uri, log }) => [log, uri]));
  const compressed = diagnosed.filter(({ isCompressed }) => isCompressed).map(({ uri }) => uri);
  return new Set([...bestOfEachLog.values(), ...compressed]);
}
