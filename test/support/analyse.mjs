// The core without a shell: text in, model or editor document out.
import { locatedDiagnostics } from '../../server/src/features/editor/diagnostics';
import { jsonReport } from '../../server/src/features/report/json';
import { DocumentText } from '../../server/src/lsp/logs/document-text';
import { readSettings } from '../../server/src/lsp/setup/settings';
import { EditableLog } from '../../server/src/model/editable-log';
import { Log } from '../../server/src/model/log';
import { underSettings } from '../../server/src/model/log-model';

export function modelOf(text, moreExtractors) {
  const log = new Log(moreExtractors);
  log.write(text);
  return log.model();
}

export const reportOf = (text) => jsonReport(modelOf(text));

export function documentOf(content, given) {
  const text = new DocumentText(content);
  const log = new EditableLog(text);
  log.scan(Infinity);
  const { settings } = readSettings(given);
  const model = underSettings(log.model({}))(settings);
  return { uri: 'file:///test.log', model, text, settings, recordAt: (ordinal) => log.recordAt(ordinal) };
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

export const findingDiagnostics = (uri, model) =>
  locatedDiagnostics(model, (_, range) => ({ uri, range })).map(({ diagnostic }) => diagnostic);
