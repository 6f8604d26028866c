/** `15:44:41`. An overview's times read as the log's own clock when they are taken as UTC. */
export function timeOfDay(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(11, 19);
}
