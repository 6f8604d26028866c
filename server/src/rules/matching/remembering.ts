// A process that fails repeats itself word for word, so a message is matched, masked and quoted only once.
import QuickLRU from 'quick-lru';
import type { LogRecord } from '../../scan/record';
import { copyOf, detach } from '../../text/safe-text';

/** With its message, these are all that a reader may look at. */
type Traits = Pick<LogRecord, 'kind' | 'level' | 'form' | 'source' | 'endColumn'>;

export type Said = Traits & Pick<LogRecord, 'message'>;

const MAX_REMEMBERED = 2048;
const MAX_LENGTH = 2048;

/** Gives the answer of `read` again for a record that says what a recent one did. */
export function remembering<Answer>(read: (record: Said) => Answer): (record: Said) => Answer {
  const recent = new QuickLRU<string, Traits & { readonly answer: Answer }>({ maxSize: MAX_REMEMBERED });
  return (record) => {
    const { kind, level, form, source, endColumn, message } = record;
    if (message.length > MAX_LENGTH) return read(record);
    const known = recent.get(message);
    const isSameWriter = known?.source === source && known.kind === kind && known.form === form;
    if (isSameWriter && known.level === level && known.endColumn === endColumn) return known.answer;
    const answer = read(record);
    recent.set(copyOf(message), { kind, level, form, source: detach(source), endColumn, answer });
    return answer;
  };
}
