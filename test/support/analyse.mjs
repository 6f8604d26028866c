// The core without a shell: text in, model or editor document out.
import { jsonReport } from '../../server/src/features/report-json';
import { DocumentText } from '../../server/src/lsp/document-text';
import { readSettings } from '../../server/src/lsp/settings';
import { EntryIndex } from '../../server/src/model/entry-index';
import { LogReader } from '../../server/src/model/log-reader';

export function modelOf(text, index) {
  const reader = new LogReader(index);
  reader.write(Buffer.from(text));
  return reader.finish();
}

export const reportOf = (text) => jsonReport(modelOf(text));

export function documentOf(text, settings) {
  const index = new EntryIndex();
  const model = modelOf(text, index);
  return {
    uri: 'file:///test.log',
    model,
    index,
    text: new DocumentText(text),
    settings: readSettings(settings).settings,
  };
}

/** The document and the position of the `$0` in a text. */
export function atMarker(marked) {
  const before = marked.slice(0, marked.indexOf('$0')).split(/\r\n?|\n/);
  return [documentOf(marked.replace('$0', '')), { line: before.length - 1, character: before.at(-1).length }];
}

export const textAt = (document, range) => document.text.read(range, Infinity);

/** What must not depend on the form in which a log was saved. */
export function readingOf(text) {
  const { records, durationMs, runs, phases, traces, stalls, webhooks, findings } = reportOf(text);
  return {
    records,
    durationMs,
    endings: runs.map(({ ending }) => ending),
    phases: phases.map(({ name, durationMs: lengthMs, services, apiGroups }) => [
      name,
      lengthMs,
      services,
      apiGroups,
    ]),
    traces: traces.slowest.map(({ label, client, totalMs }) => [label, client, totalMs]),
    stalls: stalls.map(({ requests, durationMs: lengthMs }) => [requests, lengthMs]),
    webhooks,
    findings: findings.map(({ rule, severity, records: count }) => [rule, severity, count]),
  };
}
