// The history page as a file of its own.
import type { History } from '../../server/src/protocol';
import { HistoryPage } from './history/history-page';
import './report.css';

const history = JSON.parse(document.querySelector('#history')?.textContent ?? '') as History;

new HistoryPage(history, {
  hint: 'Click a cell to see what it is, and where it stands in its run.',
}).render();
