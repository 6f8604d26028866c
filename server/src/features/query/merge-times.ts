import type { BundledLog } from '../../analysis/logs';
import { involvedIn } from '../../cluster/cluster';
import { withoutContainer } from '../../cluster/entity';
import { logOf, type LogModel } from '../../model/log-model';
import type { LogRecord } from '../../scan/record';
import { SECOND_MS } from '../../text/time';

/** Gives records, in the order of their ordinals, the times by which to sort them so that each writer's order is kept. */
export class MergeTimes {
  private log: BundledLog | undefined;
  private readonly latestByStream = new Map<string, number>();
  private nextTimed = 0;
  private nearestMs = NaN;

  private readonly eventTimes: ReadonlyMap<number, number>;

  constructor(private readonly model: LogModel) {
    this.eventTimes = eventTimesOf(model);
  }

  of(record: Pick<LogRecord, 'ordinal' | 'stream' | 'kind'>): number {
    const log = logOf(this.model, record);
    if (log !== this.log) this.latestByStream.clear();
    this.log = log;
    const timeMs = this.timeNear(record.ordinal, log?.from ?? 0, log?.to ?? 0);
    // An object's times are cut to whole seconds, and follow what was logged in that second.
    if (record.kind === 'object') {
      const ownMs = this.timeAt(record.ordinal) || this.eventTimes.get(record.ordinal) || timeMs;
      return ownMs % SECOND_MS === 0 ? ownMs + SECOND_MS - 1 : ownMs;
    }
    // Some exports begin with the latest record.
    if (!log?.isLog || log.totals.isNewestFirst) return timeMs;
    const latestMs = Math.max(timeMs, this.latestByStream.get(record.stream) ?? -Infinity);
    this.latestByStream.set(record.stream, latestMs);
    return latestMs;
  }

  /** A record without a time goes with the next that has one, or else with the last. A log without any goes to the end. */
  private timeNear(ordinal: number, from: number, to: number): number {
    if (ordinal >= this.nextTimed) {
      this.nextTimed = ordinal;
      while (this.nextTimed < to && Number.isNaN(this.timeAt(this.nextTimed))) this.nextTimed += 1;
      let timed = Math.min(this.nextTimed, to - 1);
      while (timed >= from && Number.isNaN(this.timeAt(timed))) timed -= 1;
      this.nearestMs = timed >= from ? this.timeAt(timed) : Number.MAX_VALUE;
    }
    return this.nearestMs;
  }

  private timeAt(ordinal: number): number {
    return this.model.records.placeAt(ordinal).timeMs;
  }
}

/** When each began, by its record. A description gives an Event only a rough age, but none is older than its object. */
function eventTimesOf({ cluster }: LogModel): Map<number, number> {
  return new Map(
    cluster.inventory.events.map(({ object: event, place }) => {
      const about = cluster.find(withoutContainer(involvedIn(event)));
      const object = about && cluster.objectOf(about)?.object;
      const createdMs = object && 'createdMs' in object ? object.createdMs : undefined;
      return [place.ordinal, cluster.timeOf(Math.max(event.firstMs ?? NaN, createdMs ?? -Infinity))];
    }),
  );
}
