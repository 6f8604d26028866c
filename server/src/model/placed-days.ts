import type { PlacedDay } from '../analysis/clock/time-axis';
import type { Day } from '../scan/time/clocks';
import type { BundleFile } from '../sources/bundle-file';
import { provenanceOfSection } from '../sources/layouts/sections';

type File = Pick<BundleFile, 'path' | 'provenance' | 'role'>;

const NAMELESS: File = { path: '', provenance: {}, role: 'log' };

/** One file's days, each with whose clock it is. */
export function placeDays(days: readonly Day[], { path, provenance, role }: File = NAMELESS): PlacedDay[] {
  return days.map((day) => ({
    ...day,
    path,
    isLog: role === 'log',
    provenance: day.section ? { ...provenance, ...provenanceOfSection(day.section) } : provenance,
  }));
}
