import type { Listing } from '../sources/bundle-file';
import type { Loss } from '../sources/loss';
import { countOf, listOf } from '../text/phrases';
import { UserError } from '../user-error';

/** Why the paths hold no log. The first file's reader may know more. */
export function explainEmptiness(
  paths: readonly string[],
  listing: Listing,
  first: { readonly emptiness: string | undefined; readonly losses: readonly Loss[] } | undefined,
): UserError {
  const { files, skipped, losses } = listing;
  const count = new Set(files.map(({ path }) => path)).size + skipped.length;
  const isLoneFile = count === 1 && losses.length === 0 && paths[0]?.endsWith(files[0]?.path ?? '');
  if (first?.emptiness && isLoneFile) return new UserError(first.emptiness);
  const examples = skipped
    .filter(({ path }) => !losses.some((loss) => loss.path === path))
    .slice(0, 2)
    .map(({ path, reason }) => `${path} is ${reason}`);
  const reason =
    count === 0
      ? 'there is no file with any text'
      : `of ${countOf(count, 'file')}, none has a log's records or a running cluster's objects`;
  const message = `No logs were found in ${listOf(paths)}: ${[reason, ...examples].join('; ')}.`;
  const lost = [...losses, ...(first?.losses ?? [])].map((loss) => loss.message);
  return new UserError([message, ...lost].join(' '));
}
