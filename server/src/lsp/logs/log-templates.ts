import { setTimeout as delay } from 'node:timers/promises';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import {
  tallyTemplates,
  TemplateCollector,
  type FileTemplates,
  type Templates,
} from '../../compare/templates';
import { scanAgain, type SingleLog } from './tracked-log';

const REST_PER_WORK = 10;

const tally = memoise((model: LogModel) =>
  memoise((own: FileTemplates) => tallyTemplates(model.records, [own])),
);

/** One log's messages, for a comparison. They take a pass of their own, so they lag behind a log that changes. */
export class LogTemplates {
  readonly ready: Promise<void>;
  private latest = new TemplateCollector().result();
  private scannedFor: LogModel | undefined;
  private isBusy = true;
  private workMs = 0;

  constructor(
    private readonly log: SingleLog,
    private readonly onCaughtUp: () => void,
  ) {
    this.ready = this.scan();
  }

  of(model: LogModel): Templates {
    if (model !== this.scannedFor && !this.isBusy) void this.catchUp();
    return tally(model)(this.latest);
  }

  private async catchUp(): Promise<void> {
    this.isBusy = true;
    await delay(this.workMs * REST_PER_WORK, undefined, { ref: false });
    await this.scan();
    this.onCaughtUp();
  }

  private async scan(): Promise<void> {
    const collector = new TemplateCollector();
    try {
      this.scannedFor = await this.log.model();
      const startMs = performance.now();
      await scanAgain(this.log, collector.add);
      this.workMs = performance.now() - startMs;
      this.latest = collector.result();
    } catch {
      // A log that cannot be read says so when it is asked for its model.
    }
    this.isBusy = false;
  }
}
