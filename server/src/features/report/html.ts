// The overview page as one file that needs no network.
import type { Bundle } from '../../model/bundle';
import { masked, type Mask } from '../../model/masking';
import type { StaticReport } from '../../protocol';
import { overview } from '../overview/overview';
import { readExcerpts } from './html-excerpts';

/** The page's script and styles, which the build writes in. */
declare const REPORT_SCRIPT: string;
declare const REPORT_STYLES: string;

/** The bundle's files must still be there. All that comes from them goes through `mask`. */
export async function htmlReport(bundle: Bundle, name: string, mask: Mask): Promise<string> {
  const { createHash } = await import('node:crypto');
  const allow = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const [script, styles] = [REPORT_SCRIPT, REPORT_STYLES];
  const report = await staticReport(bundle, name, mask);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allow(script)}; style-src ${allow(styles)}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kube-klog report</title>
<style>${styles}</style>
</head>
<body>
<main>This report needs JavaScript. If the server that shows it forbids scripts, download it and open it.</main>
<script type="application/json" id="report">${asScriptData(report)}</script>
<script>${script}</script>
</body>
</html>
`;
}

export async function staticReport(bundle: Bundle, name: string, mask: Mask): Promise<StaticReport> {
  // The page draws lanes, and never lists the files.
  const shown = { ...overview(bundle.model), logs: [] };
  return { ...masked({ name, overview: shown }, mask), excerpts: await readExcerpts(bundle, shown, mask) };
}

/** Without a `<`, no text can end its element or open a comment. */
function asScriptData(report: StaticReport): string {
  return JSON.stringify(report).replaceAll('<', '\\u003c');
}
