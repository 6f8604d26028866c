// The history page in an editor's panel.
import type { History, MessageFromHistory } from '../../server/src/protocol';
import { HistoryPage } from './history/history-page';

declare function acquireVsCodeApi(): { postMessage(message: MessageFromHistory): void };

const api = acquireVsCodeApi();

window.addEventListener('message', ({ data }: MessageEvent<History>) =>
  new HistoryPage(data, {
    hint: 'Click a cell to open its run there.',
    open: (run, spot) => api.postMessage({ type: 'open', run, spot }),
  }).render(),
);
api.postMessage({ type: 'ready' });
