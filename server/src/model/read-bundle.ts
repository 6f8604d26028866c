// From the paths that a user gives to all that is known about them.
import { sum } from 'd3-array';
import { sightings } from '../facts/sightings';
import type { Listing } from '../sources/bundle-file';
import { checkBundleSize } from '../sources/limits';
import { listBundle } from '../sources/listing';
import { listOf } from '../text/phrases';
import type { UserError } from '../user-error';
import { bundleOf, joinFiles, type Bundle, type JoinedTables } from './bundle';
import { explainEmptiness } from './emptiness';
import { hasFault } from './log-model';
import { scanTask, type ScanOptions } from './scan-file';
import { templateLimitFor } from '../compare/templates';
import { runOnAll } from './workers';

export interface BundleProgress {
  readonly stage: 'Unpacking' | 'Reading';
  readonly bytes: number;
  readonly totalBytes: number | undefined;
}

export interface ReadWatch {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: BundleProgress) => void) | undefined;
}

export interface ReadOptions extends ScanOptions, ReadWatch {
  /** A comparison needs them. */
  readonly withTemplates?: boolean | undefined;
}

/** Its files can be read again until it is disposed of. */
export type OpenBundle = Bundle & Pick<Listing, 'dispose'>;

/** Fails with a `UserError` if the paths hold no log, or with the signal's reason. */
export async function readBundle(paths: readonly string[], options: ReadOptions = {}): Promise<OpenBundle> {
  const { signal, onProgress } = options;
  const listing = await listBundle(paths, {
    signal,
    onProgress: (bytes) => onProgress?.({ stage: 'Unpacking', bytes, totalBytes: undefined }),
  });
  try {
    const { joined, refusal } = await scanAndJoin(paths, listing, options);
    const bundle = bundleOf(joined);
    if (!holdsAnything(bundle)) throw refusal;
    return { ...bundle, dispose: () => listing.dispose() };
  } catch (error) {
    listing.dispose();
    throw error;
  }
}

/** `refusal` is for the case that the files turn out to hold nothing. */
async function scanAndJoin(
  paths: readonly string[],
  listing: Listing,
  options: ReadOptions,
): Promise<{ joined: JoinedTables; refusal: UserError }> {
  const { signal, onProgress, withTemplates, ...scanOptions } = options;
  const { files } = listing;
  const totalBytes = sum(files, ({ size }) => size);
  let bytes = 0;
  const requests = files.map((file) => ({
    ...scanOptions,
    file,
    hasCompany: files.length > 1,
    templateLimit: withTemplates ? templateLimitFor(file.size / totalBytes) : undefined,
  }));
  const scanned = await runOnAll(scanTask, requests, {
    signal,
    onBytes: (more) => onProgress?.({ stage: 'Reading', bytes: (bytes += more), totalBytes }),
  });
  checkBundleSize(
    listOf(paths),
    sum(scanned, ({ textBytes }) => textBytes),
  );
  return { joined: joinFiles(scanned, listing), refusal: explainEmptiness(paths, listing, scanned[0]) };
}

function holdsAnything({ model }: Bundle): boolean {
  return (
    model.totals.count > 0 ||
    hasFault(model) ||
    // A manifest says nothing of how anything fared.
    [...model.tableOf(sightings)].some(
      ({ fact: { object } }) => object && !('view' in object && object.view === 'manifest'),
    )
  );
}
