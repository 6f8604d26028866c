/** Evidence that the input should hold and that could not be read. A file that is merely no log is `Skipped`. */
export interface Loss {
  /** The file or archive, as a report cites it. */
  readonly path: string;
  /** A whole sentence, which names the path. */
  readonly message: string;
}

/** A file may be read in several roles, and an archive may fail at several levels. */
export function distinctLosses(losses: readonly Loss[]): Loss[] {
  return [...new Map(losses.map((loss) => [loss.message, loss])).values()];
}
