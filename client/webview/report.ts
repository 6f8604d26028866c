// The overview page as a file of its own, which carries the records that it cites.
import type { StaticReport } from '../../server/src/protocol';
import { showExcerpt } from './findings/excerpt';
import { Page } from './page';
import './report.css';

const report = JSON.parse(document.querySelector('#report')?.textContent ?? '') as StaticReport;

document.title = `${report.name}: kube-klog report`;
new Page({
  reveal: (spot) => showExcerpt(report, spot),
  hint: 'Click anything to see its records.',
}).show(report.name, report.overview);
