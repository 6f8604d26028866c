// The overview page as one file that needs no network.
import type { Bundle } from '../../model/bundle';
import { masked, type Mask } from '../../model/masking';
import type { StaticReport } from '../../protocol';
import { overview } from '../overview/overview';
import { readExcerpts } from './html-excerpts';
import { htmlPage } from './html-page';

/** The bundle's files must still be there. All that comes from them goes through `mask`. */
export async function htmlReport(bundle: Bundle, name: string, mask: Mask): Promise<string> {
  return htmlPage('report', await staticReport(bundle, name, mask));
}

export async function staticReport(bundle: Bundle, name: string, mask: Mask): Promise<StaticReport> {
  // The page draws lanes, and never lists the files.
  const shown = { ...overview(bundle.model), logs: [] };
  return { ...masked({ name, overview: shown }, mask), excerpts: await readExcerpts(bundle, shown, mask) };
}
