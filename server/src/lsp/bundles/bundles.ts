// The bundle that the user has opened, and each open file that is more than a log.
import { holdsMoreThanLog } from '../../sources/reading/file-head';
import type { LogHost } from '../logs/tracked-log';
import { diskPathOf, findPath } from '../uris';
import { rootsOfBundle } from '../../protocol';
import { BundleThread } from './bundle-thread';

interface BundleHost extends LogHost {
  onStart(thread: BundleThread): void;
}

export class Bundles {
  opened: BundleThread | undefined;
  /** Objects and a job's output are read as the command line reads them: as a bundle of one. */
  private readonly lone = new Map<string, { thread?: BundleThread; readonly examined: Promise<void> }>();

  constructor(private readonly host: BundleHost) {}

  get all(): BundleThread[] {
    return [this.opened, ...[...this.lone.values()].map(({ thread }) => thread)].filter((one) => !!one);
  }

  find(uri: string): BundleThread | undefined {
    return this.opened?.uri === uri ? this.opened : this.lone.get(uri)?.thread;
  }

  /** Once it is known whether a file is one. */
  async whenFound(uri: string): Promise<BundleThread | undefined> {
    await this.lone.get(uri)?.examined;
    return this.find(uri);
  }

  open(uri: string): BundleThread {
    const thread = new BundleThread(uri, (rootsOfBundle(uri) ?? [uri]).map(diskPathOf), this.host);
    this.host.onStart((this.opened = thread));
    return thread;
  }

  examine(uri: string): void {
    const path = findPath(uri);
    if (path === undefined || this.lone.has(uri)) return;
    const examined = holdsMoreThanLog(path).then((isMore) => {
      const file = this.lone.get(uri);
      if (isMore && file?.examined === examined)
        this.host.onStart((file.thread = new BundleThread(uri, [path], this.host)));
    });
    this.lone.set(uri, { examined });
  }

  async close(uri: string): Promise<void> {
    const thread = this.find(uri);
    if (thread === this.opened) this.opened = undefined;
    this.lone.delete(uri);
    await thread?.dispose();
  }
}
