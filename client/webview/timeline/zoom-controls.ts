// The ways to zoom besides a drag: buttons, keys and the wheel.
import type { Overview } from '../../../server/src/protocol';
import { button, element } from '../dom';
import type { Host } from '../host';
import { describeStretch, type Movement, type Stretch } from './stretch';
import type { Timeline } from './timeline';

type Move = (movement: Movement) => void;

const KEYS: Record<string, Movement> = {
  '+': { scale: 0.5 },
  '=': { scale: 0.5 },
  '-': { scale: 2 },
  ArrowLeft: { shift: -0.25 },
  ArrowRight: { shift: 0.25 },
  Escape: { scale: Infinity },
};
const WHEEL_PIXELS_PER_DOUBLING = 200;

export function toolbar(
  { hint, editor }: Host,
  { spansSeveralDays, isBundle }: Overview,
  zoom: Stretch | undefined,
  move: Move,
): HTMLElement {
  return element(
    'div',
    'toolbar',
    element('span', 'muted', zoom ? describeStretch(zoom, spansSeveralDays) : `Drag to zoom. ${hint}`),
    zoom &&
      editor &&
      button(
        'open-stretch',
        'primary',
        () => editor.send({ type: 'openStretch', since: zoom[0], until: zoom[1] }),
        'Open these records',
      ),
    zoom &&
      button('whole-log', 'tool', () => move({ scale: Infinity }), isBundle ? 'Whole bundle' : 'Whole log'),
    button('zoom-in', 'tool', () => move({ scale: 0.5 }), 'Zoom in'),
    zoom && button('zoom-out', 'tool', () => move({ scale: 2 }), 'Zoom out'),
  );
}

export function listenForZoom(timeline: Timeline, move: Move): void {
  timeline.root.addEventListener('keydown', (event) => {
    const movement = KEYS[event.key];
    if (!movement || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move({ ...movement, aboutMs: timeline.pointerMs });
  });

  // A pinch arrives as Ctrl and the wheel. The wheel alone scrolls the page.
  timeline.root.addEventListener(
    'wheel',
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      move({
        scale: 2 ** (event.deltaY / WHEEL_PIXELS_PER_DOUBLING),
        aboutMs: timeline.timeAt(event.clientX),
      });
    },
    { passive: false },
  );
}
