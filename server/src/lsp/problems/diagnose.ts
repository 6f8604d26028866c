// What each kind of log has to say in the editor's list of problems.
import { rollup } from 'd3-array';
import { DiagnosticSeverity, type Diagnostic, type Location, type Range } from 'vscode-languageserver';
import {
  locatedDiagnostics,
  MAX_DIAGNOSTICS,
  notice,
  recordDiagnostics,
  type Locator,
} from '../../features/editor/diagnostics';
import { onLine, type LogDocument } from '../../features/editor/log-document';
import { noticesOf } from '../../features/notices';
import { NEWEST_FIRST } from '../../features/short-answer/input';
import { pathOf, type LogModel } from '../../model/log-model';
import { rootsOfBundle } from '../../protocol';
import { messageOf } from '../../user-error';
import type { BundleFiles } from '../bundles/bundle-files';
import { describeMistake, type Mistake } from '../setup/log-setup';
import type { DiagnosticsByUri } from './publisher';
import type { TrackedLog } from '../logs/tracked-log';

const LINE_END = 2 ** 31 - 1;

/** With a document, there is a diagnostic for each record. */
export function diagnoseLog(
  log: TrackedLog,
  model: LogModel,
  { document, isView }: { document: LogDocument | undefined; isView: boolean },
): DiagnosticsByUri {
  const damage = noticesOf(model).filter(({ isDamage }) => isDamage);
  const notices = damage.map(({ message, line }) => ({ message, line }));
  const isForeign = model.totals.count === 0 && model.totals.lastLine > 0 && !isView;
  if (isForeign && model.findings.length === 0)
    notices.push({
      message:
        'No log records were found. Objects, such as Pods and Events, are read only from a saved file.',
      line: 0,
    });
  if (model.totals.isNewestFirst) notices.push({ message: NEWEST_FIRST, line: 0 });
  const budget = MAX_DIAGNOSTICS - notices.length;
  const locate = (range: Range): Location => log.locate(undefined, range);
  return byUri([
    ...notices.map(({ message, line }) => {
      const { uri, range } = locate(onLine(line, 0, 0));
      const diagnostic = { ...notice(message), range };
      const isLoss = model.losses.some((loss) => loss.message === message);
      return { uri, diagnostic: isLoss ? asWarning(diagnostic) : diagnostic };
    }),
    ...(document
      ? recordDiagnostics(document, budget).map((diagnostic) => ({ uri: log.uri, diagnostic }))
      : locatedDiagnostics(model, (_, range) => locate(range), budget)),
  ]);
}

export function diagnoseBundle(files: BundleFiles, model: LogModel): DiagnosticsByUri {
  const locate: Locator = (place, range) => files.locate(pathOf(model, place), range);
  const notices = model.losses.map(({ message }) => ({
    uri: rootOf(files.uri),
    diagnostic: asWarning(notice(message)),
  }));
  return byUri([...notices, ...locatedDiagnostics(model, locate)]);
}

export function diagnoseFailure(uri: string, error: unknown): DiagnosticsByUri {
  return new Map([[rootOf(uri), [notice(messageOf(error))]]]);
}

/** Lost evidence must not pass for no problems. */
function asWarning(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, severity: DiagnosticSeverity.Warning };
}

/** What concerns a whole bundle stands at its first folder or archive. */
function rootOf(uri: string): string {
  return rootsOfBundle(uri)?.[0] ?? uri;
}

function byUri(located: readonly { uri: string; diagnostic: Diagnostic }[]): DiagnosticsByUri {
  return rollup(
    located,
    (ofFile) => ofFile.map(({ diagnostic }) => diagnostic),
    ({ uri }) => uri,
  );
}

export function diagnoseMistake(mistake: Mistake): Diagnostic {
  return {
    ...notice(`${describeMistake(mistake)} The file does not apply until this is mended.`),
    range: onLine(mistake.line - 1, 0, LINE_END),
    severity: DiagnosticSeverity.Error,
  };
}
