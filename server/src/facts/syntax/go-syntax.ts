// Durations as Go writes them.
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../text/time';

// Any other unit before an `s` is a micro sign, perhaps spoilt by a wrong encoding.
const DURATION_PART = /(\d{1,15}(?:\.\d{1,15})?)(ms|ns|[hms]|[^\d.]{1,3}s)/g;

/** `1m4.5s` in milliseconds. NaN if it is not a duration. */
export function parseGoDuration(text: string): number {
  let totalMs = NaN;
  DURATION_PART.lastIndex = 0;
  for (let part; (part = DURATION_PART.exec(text));) {
    totalMs = (totalMs || 0) + Number(part[1]) * unitMs(part[2]);
  }
  return text.startsWith('-') ? -totalMs : totalMs;
}

function unitMs(unit: string | undefined): number {
  switch (unit) {
    case 'ms':
      return 1;
    case 's':
      return SECOND_MS;
    case 'm':
      return MINUTE_MS;
    case 'h':
      return HOUR_MS;
    default:
      return unit === 'ns' ? 1e-6 : 1e-3;
  }
}
