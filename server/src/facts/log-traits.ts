// What tells the logs in one file apart, and says which logger wrote each.
import type { RecordForm } from '../scan/record';
import { detach } from '../text/safe-text';
import type { Extractor } from './extractor';

/** The name in a section line. */
export const sections: Extractor<string> = {
  extract: ({ kind, stream }) => (kind === 'section' ? detach(stream) : undefined),
};

export const loggers: Extractor<RecordForm> = {
  extract: ({ kind, form }) => (kind === 'formatted' ? form : undefined),
};
