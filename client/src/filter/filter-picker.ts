import { QuickPickItemKind, window, type Uri } from 'vscode';
import type { Overview, Query } from '../../../server/src/protocol';
import type { Prompts } from './filter-conditions';
import { askForFilter } from './filter-dialogue';
import type { Logs } from '../logs/logs';
import { followSubject } from '../views/view-subject';
import { sourceOfView, wholeLogOf } from '../views/view-uri';
import type { Views } from '../views/views';

/** An overview that is still loading takes the focus, which must not throw the conditions away. */
export const QUICK_INPUT: Prompts = {
  pick: (rows, options) =>
    window.showQuickPick(
      rows.map((row) => (row.isSeparator ? { ...row, kind: QuickPickItemKind.Separator } : row)),
      { ...options, ignoreFocusOut: true },
    ),
  type: (options) => window.showInputBox({ ...options, ignoreFocusOut: true }),
};

/** From a view, the filter starts as that view's, and applies to the whole log. */
export async function openFilteredView(logs: Logs, views: Views, shown: Uri): Promise<void> {
  const log = wholeLogOf(shown);
  const overview = await logs.request('kubeKlog/overview', log, {});
  const check = (query: Query): Promise<string | null> => logs.request('kubeKlog/checkQuery', log, { query });
  const filter = await askForFilter({ prompts: QUICK_INPUT, overview, check }, filterOf(shown, overview));
  if (filter) await views.open(log, filter.query, filter.label);
}

function filterOf(shown: Uri, overview: Overview): Query {
  const source = sourceOfView(shown);
  if (!source) return {};
  if (!sourceOfView(source.log)) return followSubject(source.query, source.subject ?? {}, overview).query;
  // The ids in a view of a view mean nothing in the whole log.
  const outer = filterOf(source.log, overview);
  return { ...outer, ...source.query, phase: outer.phase, findingId: outer.findingId };
}
