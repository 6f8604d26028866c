import { window } from 'vscode';
import { bundleOf, type Bundles } from './bundles';
import { withoutIcons } from '../workbench/escaping';
import { describeRecords, pathsOf } from '../tree/log-rows';
import { revealTree } from '../tree/log-tree';
import type { Logs } from '../logs/logs';
import type { OverviewPanels } from '../overview/overview-panels';
import { givenOrPicked } from '../comparison/run-picker';
import type { Views } from '../views/views';

export interface BundleParts {
  readonly logs: Logs;
  readonly bundles: Bundles;
  readonly views: Views;
  readonly panels: OverviewPanels;
}

/** The overview and the tree come up at once, and fill when the bundle has been read. */
export async function openBundle(
  { bundles, panels }: BundleParts,
  given: unknown,
  selected?: unknown,
): Promise<void> {
  const roots = await givenOrPicked('Open as Bundle', given, selected);
  if (roots.length === 0) return;
  if (roots.some(({ scheme }) => scheme !== 'file'))
    throw new Error('A bundle is read from disk, and this one is not on one. Download it first.');
  const bundle = bundleOf(roots);
  const reading = bundles.open(bundle);
  panels.show(bundle);
  await Promise.all([reading, revealTree({ preserveFocus: false })]);
}

export async function mergeLogs({ logs, bundles, views }: BundleParts): Promise<void> {
  const { uri } = bundles;
  if (!uri) throw new Error('Open a folder or an archive as a bundle first.');
  const overview = await logs.request('kubeKlog/overview', uri, {});
  const rows = pathsOf(overview.logs).map((path) => {
    const own = overview.logs.filter(({ label }) => label === path);
    const writers = [...new Set(own.flatMap(({ writer }) => writer ?? []))].join(', ');
    return {
      label: withoutIcons(writers || path),
      description: describeRecords(own),
      detail: withoutIcons(path),
      path,
    };
  });
  if (rows.length < 2) return views.openPlain(uri);
  const picked = await window.showQuickPick(rows, {
    title: 'Merge logs in time order',
    canPickMany: true,
    matchOnDetail: true,
    ignoreFocusOut: true,
  });
  if (!picked?.length) return;
  if (picked.length === rows.length) return views.openPlain(uri);
  const label = [...new Set(picked.map((row) => row.label))].join(', ');
  await views.open(uri, { paths: picked.map(({ path }) => path) }, label);
}
