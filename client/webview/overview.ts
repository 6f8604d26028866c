// The overview page. Log text reaches the DOM only as text content.
import type { MessageFromPage, MessageToPage, Overview } from '../../server/src/protocol';
import { button, element, keepingFocus } from './dom';
import { renderLists } from './lists';
import { describeStretch, wholeLog, zoomed, type Revealable, type Stretch } from './stretch';
import { Timeline } from './timeline';
import './overview.css';

interface SavedState {
  readonly zoom: Stretch | undefined;
}

declare function acquireVsCodeApi(): {
  postMessage(message: MessageFromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

/** How a key scales the stretch in view, and by what share of its width it moves it. */
const KEYS: Record<string, readonly [scale: number, shift: number]> = {
  '+': [0.5, 0],
  '=': [0.5, 0],
  '-': [2, 0],
  ArrowLeft: [1, -0.25],
  ArrowRight: [1, 0.25],
  Escape: [Infinity, 0],
};

const editor = acquireVsCodeApi();
const main = document.querySelector('main') ?? document.body;
const timeline = new Timeline({ reveal, zoomTo });
const expanded = new Set<string>();
let log: { name: string; overview: Overview } | undefined;
let zoom = editor.getState()?.zoom;

function reveal({ line, character, startMs }: Revealable): void {
  editor.postMessage({ type: 'reveal', spot: { line, character }, timeMs: startMs });
}

function zoomTo(stretch: Stretch | undefined): void {
  zoom = stretch;
  editor.setState({ zoom });
  render();
}

function move(scale: number, shift: number): void {
  if (log) zoomTo(zoomed(zoom, wholeLog(log.overview), scale, shift));
}

function toolbar(stretch: Stretch): HTMLElement {
  const [since, until] = stretch;
  return element(
    'div',
    'toolbar',
    element(
      'span',
      'muted',
      zoom ? describeStretch(stretch) : 'Drag to zoom. Click anything to see it in the log.',
    ),
    zoom &&
      button(
        'open-stretch',
        'primary',
        () => editor.postMessage({ type: 'openStretch', since, until }),
        'Open these records',
      ),
    zoom && button('whole-log', 'tool', () => zoomTo(undefined), 'Whole log'),
    button('zoom-in', 'tool', () => move(0.5, 0), 'Zoom in'),
    zoom && button('zoom-out', 'tool', () => move(2, 0), 'Zoom out'),
  );
}

function render(): void {
  if (!log) return;
  const { name, overview } = log;
  const stretch = zoom ?? wholeLog(overview);
  const expand = (title: string): void => {
    expanded.add(title);
    render();
  };
  keepingFocus(() => {
    timeline.draw(overview, stretch, main.clientWidth);
    main.replaceChildren(
      element('h1', '', name),
      element('ul', 'summary', ...overview.summary.map((sentence) => element('li', '', sentence))),
      toolbar(stretch),
      timeline.root,
      ...renderLists({ overview, zoom, expanded, expand, reveal }),
    );
  });
}

timeline.root.addEventListener('keydown', (event) => {
  const movement = KEYS[event.key];
  if (!movement || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move(...movement);
});

window.addEventListener('message', ({ data }: MessageEvent<MessageToPage>) => {
  if (data.type === 'cursor') return timeline.showCursor(data.timeMs);
  log = data;
  // A log that was rotated may no longer hold the stretch.
  if (zoom && (zoom[0] > data.overview.endMs || zoom[1] < data.overview.startMs)) zoom = undefined;
  if (!timeline.isDragging) render();
});
window.addEventListener('resize', render);
editor.postMessage({ type: 'ready' });
