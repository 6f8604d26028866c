// A pod's generated name or a UID is new to every log at about the same moment, so two logs that name one share an event.
import { greatest, rollups } from 'd3-array';
import type { LogRecord } from '../../scan/record';
import { zoneNear } from '../../scan/time/stamp';
import { detach } from '../../text/safe-text';
import { SECOND_MS } from '../../text/time';

/** When a file first named something. */
export interface Mention {
  readonly id: string;
  readonly dayIndex: number;
  readonly timeOfDayMs: number;
}

/** The end of a UUID, or what a ReplicaSet adds to its Deployment's name. */
const ID =
  /-(?:[89ab][0-9a-f]{3}-[0-9a-f]{12}|[bcdfghjklmnpqrstvwxz2456789]{8,10}-[bcdfghjklmnpqrstvwxz2456789]{5})\b/;
const MAX_IDS = 2000;
/** A log that names so many is not searched further. */
const MAX_RECORDS = 200_000;
const MAX_LAG_MS = 10 * SECOND_MS;
/** One pair may agree by chance. */
const MIN_AGREEING = 2;

export class MentionCollector {
  private readonly byId = new Map<string, Mention>();

  add({ day, ordinal, timeOfDayMs, message, written }: LogRecord): void {
    if (!day || this.byId.size >= MAX_IDS || ordinal >= MAX_RECORDS) return;
    const found = ID.exec(written ?? message)?.[0];
    if (!found || this.byId.has(found)) return;
    const id = detach(found);
    this.byId.set(id, { id, dayIndex: day.index, timeOfDayMs });
  }

  result(): Mention[] {
    return [...this.byId.values()];
  }
}

/** From how far a clock was ahead of UTC at each shared event: the zone on which most of them agree. */
export function zoneAgreedBy(aheadMs: readonly number[]): number | undefined {
  const zones = aheadMs.flatMap((ms) => zoneNear(ms, MAX_LAG_MS) ?? []);
  const votes = rollups(
    zones,
    ({ length }) => length,
    (zoneMs) => zoneMs,
  );
  const [zoneMs, count = 0] = greatest(votes, ([, agreeing]) => agreeing) ?? [];
  return count >= Math.max(MIN_AGREEING, aheadMs.length / 2) ? zoneMs : undefined;
}
