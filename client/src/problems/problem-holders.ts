export interface Diagnosed {
  readonly uri: string;
  /** The log itself, for a log, each of its entries and each view of it. */
  readonly log: string;
  readonly isView: boolean;
  readonly hasTab: boolean;
}

/**
 * A view repeats its log's problems, so only one of them shows any: the one that was last in front,
 * or else the log, whose problems may stand in several entries. `inFront` lists URIs with the latest last.
 */
export function problemHolders(diagnosed: readonly Diagnosed[], inFront: readonly string[]): Set<string> {
  const rank = ({ uri, isView }: Diagnosed): number => Math.max(inFront.indexOf(uri), isView ? -1 : -0.5);
  const candidates = diagnosed.filter(({ isView, hasTab }) => hasTab || !isView);
  const bestOfEachLog = new Map(
    candidates.toSorted((a, b) => rank(a) - rank(b)).map((one) => [one.log, one]),
  );
  const holders = candidates.filter((one) => {
    const best = bestOfEachLog.get(one.log);
    return one === best || (!one.isView && !best?.isView);
  });
  return new Set(holders.map(({ uri }) => uri));
}
