// What each kind of log has to say in the editor's list of problems.
import { rollup } from 'd3-array';
import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import {
  findingDiagnostics,
  locatedDiagnostics,
  MAX_DIAGNOSTICS,
  notice,
  recordDiagnostics,
  type Locator,
} from '../../features/editor/diagnostics';
import { onLine, type LogDocument } from '../../features/editor/log-document';
import { noticesOf } from '../../features/notices';
import { NEWEST_FIRST } from '../../features/summary';
import { pathOf, type LogModel } from '../../model/log-model';
import type { BundleFiles } from '../bundles/bundle-files';
import type { Mistake } from '../setup/configs';
import type { DiagnosticsByUri } from './publisher';
import type { TrackedLog } from '../logs/tracked-log';

const LINE_END = 2 ** 31 - 1;

/** With a document, there is a diagnostic for each record. */
export function diagnoseLog(
  { uri, isCompressed }: TrackedLog,
  model: LogModel,
  { document, isView }: { document: LogDocument | undefined; isView: boolean },
): Diagnostic[] {
  const damage = noticesOf(model).filter(({ isDamage }) => isDamage);
  const notices = damage.map(({ message, line }) => notice(message, isCompressed ? 0 : line));
  // Lines of a compressed file lead nowhere; its views get the diagnostics.
  if (isCompressed) return notices;
  const isForeign = model.totals.count === 0 && model.totals.lastLine > 0 && !isView;
  if (isForeign) notices.push(notice('No klog records were found in this file.'));
  if (model.totals.isNewestFirst) notices.push(notice(NEWEST_FIRST));
  const budget = MAX_DIAGNOSTICS - notices.length;
  return [
    ...notices,
    ...(document ? recordDiagnostics(document, budget) : findingDiagnostics(uri, model, budget)),
  ];
}

/** What concerns the whole bundle stands at `rootUri`. */
export function diagnoseBundle(files: BundleFiles, model: LogModel, rootUri: string): DiagnosticsByUri {
  const locate: Locator = (place, range) => files.locate(pathOf(model, place), range);
  const notices = model.losses.map(({ message }) => ({ uri: rootUri, diagnostic: notice(message) }));
  return rollup(
    [...notices, ...locatedDiagnostics(model, locate)],
    (ofFile) => ofFile.map(({ diagnostic }) => diagnostic),
    ({ uri }) => uri,
  );
}

export function diagnoseMistake({ path, line, message }: Mistake): Diagnostic {
  return {
    ...notice(`${message.replace(`${path}:${line}: `, '')} The file does not apply until this is mended.`),
    range: onLine(line - 1, 0, LINE_END),
    severity: DiagnosticSeverity.Error,
  };
}
