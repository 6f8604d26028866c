import type { Overview } from '../../../server/src/protocol';

/** `15:44:41`. An overview's times read as the log's own clock when they are taken as UTC. */
export function timeOfDay(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(11, 19);
}

/** The same, with the date in a log of several days. The year may be a stand-in, so it is never shown. */
export function momentIn({ spansSeveralDays }: Overview, timeMs: number): string {
  return `${spansSeveralDays ? `${new Date(timeMs).toISOString().slice(5, 10)} ` : ''}${timeOfDay(timeMs)}`;
}
