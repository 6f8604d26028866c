// The overview page in an editor's panel.
import type { MessageFromPage, MessageToPage } from '../../server/src/protocol';
import type { Choices } from './host';
import { Page } from './page';

type SavedState = Choices & { readonly log: string };

declare function acquireVsCodeApi(): {
  postMessage(message: MessageFromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

const api = acquireVsCodeApi();
const send = (message: MessageFromPage): void => api.postMessage(message);
const save = (choices: Choices): void =>
  api.setState({ ...choices, log: decodeURIComponent(document.body.dataset.log ?? '') });
const saved = api.getState() ?? {};

const page = new Page({
  reveal: ({ line, character, path }) => send({ type: 'reveal', spot: { line, character, path } }),
  hint: 'Click anything to see it in the log.',
  editor: { send, save, saved },
});

window.addEventListener('message', ({ data }: MessageEvent<MessageToPage>) => {
  if (data.type === 'overview') page.show(data.name, data.overview);
  if (data.type === 'cursor') page.timeline.showCursor(data.timeMs);
  if (data.type === 'statistics') page.statistics?.receive(data.id, data.answer);
  if (data.type === 'notice') page.showNotice(data.message);
});
save(saved);
send({ type: 'ready' });
