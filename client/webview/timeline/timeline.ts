// The timeline's frame: its axis, the drag that zooms, and the editor's cursor. lanes.ts fills it.
import { axisTop } from 'd3-axis';
import { brushX, type D3BrushEvent } from 'd3-brush';
import { scaleUtc, type ScaleTime } from 'd3-scale';
import { create } from 'd3-selection';
import type { Overview } from '../../../server/src/protocol';
import { hasComponentLanes } from '../../src/overview/shown-phases';
import { SIDE_MARGIN } from './canvas';
import type { Folds } from '../dom';
import { drawLanes } from './lanes';
import { formatTime, type Revealable, type Stretch } from './stretch';
import './timeline.css';

interface Actions {
  readonly reveal: (item: Revealable) => void;
  readonly zoomTo: (stretch: Stretch) => void;
  readonly folds: Folds;
}

const AXIS_HEIGHT = 22;
/** The room for the names of a bundle's lanes. */
const GUTTER = { share: 0.3, maxWidth: 260 };
const PIXELS_PER_TICK = 80;
const MIN_DRAG_PIXELS = 4;
const PRIMARY_BUTTON = 1;

/** d3 may give twice the ticks that were asked for, and a label at the very edge would be cut in half. */
function readableTicks(x: ScaleTime<number, number>): Date[] {
  const [left = 0, right = 0] = x.range();
  const width = right - left;
  const ticks = x.ticks(width / PIXELS_PER_TICK);
  const stride = Math.ceil((ticks.length * PIXELS_PER_TICK) / width);
  const hasRoom = (tick: Date): boolean =>
    x(tick) > PIXELS_PER_TICK / 2 && x(tick) < right + SIDE_MARGIN - PIXELS_PER_TICK / 2;
  return ticks.filter((tick, index) => index % stride === 0 && hasRoom(tick));
}

export class Timeline {
  readonly root = document.createElement('div');
  isDragging = false;
  private readonly svg = create('svg');
  private readonly axis = this.svg
    .append('g')
    .attr('class', 'axis')
    .attr('transform', `translate(0,${AXIS_HEIGHT})`);
  private readonly brush = this.svg.append('g').attr('class', 'brush');
  private readonly lanes = this.svg.append('g');
  private readonly cursor = this.svg
    .append('line')
    .attr('class', 'cursor')
    .attr('y1', AXIS_HEIGHT - 4);
  private readonly x = scaleUtc();
  private cursorMs: number | null = null;
  private pointerX: number | undefined;
  private pressOnMark: MouseEvent | undefined;

  constructor(private readonly actions: Actions) {
    this.root.className = 'timeline';
    this.root.tabIndex = 0;
    this.root.dataset.key = 'timeline';
    this.root.role = 'group';
    this.root.ariaLabel =
      'Timeline. Plus and minus zoom, the left and right arrows move, and Escape shows the whole log.';
    this.root.append(...this.svg.nodes());
    this.lanes.on('mousedown', (event: MouseEvent) => (this.pressOnMark = event));
    this.root.addEventListener('mousemove', (event) => this.followPointer(event));
    this.root.addEventListener('mouseleave', () => (this.pointerX = undefined));
  }

  /** The moment under the pointer, while it is over the timeline. */
  get pointerMs(): number | undefined {
    return this.pointerX === undefined ? undefined : this.timeAt(this.pointerX);
  }

  timeAt(clientX: number): number {
    return Number(
      this.x
        .copy()
        .clamp(true)
        .invert(clientX - this.root.getBoundingClientRect().left),
    );
  }

  draw(overview: Overview, stretch: Stretch, width: number): void {
    const left = hasComponentLanes(overview) ? Math.min(width * GUTTER.share, GUTTER.maxWidth) : SIDE_MARGIN;
    const { reveal, folds } = this.actions;
    const x = this.x.domain(stretch).range([left, width - SIDE_MARGIN]);
    this.lanes.selectChildren().remove();
    const height = drawLanes({ parent: this.lanes, x, stretch, reveal, folds }, overview, AXIS_HEIGHT);
    this.svg.attr('width', width).attr('height', height);

    const ticks = readableTicks(x);
    this.axis.call(
      axisTop(x)
        .tickValues(ticks)
        .tickFormat((tick) => formatTime(Number(tick), stretch))
        .tickSizeInner(AXIS_HEIGHT - height)
        .tickSizeOuter(0)
        .tickPadding(6),
    );
    const brush = brushX<undefined>()
      .extent([
        [left, 0],
        [width - SIDE_MARGIN, height],
      ])
      .on('start', () => (this.isDragging = true))
      .on('end', (event: D3BrushEvent<undefined>) => this.endDrag(event));
    brush.clear(this.brush.call(brush));
    this.cursor.attr('y2', height);
    this.showCursor(this.cursorMs);
  }

  showCursor(timeMs: number | null): void {
    this.cursorMs = timeMs;
    const position = this.x(timeMs ?? 0);
    const [left = 0] = this.x.range();
    this.cursor
      .attr('visibility', timeMs === null || position < left ? 'hidden' : 'visible')
      .attr('x1', position)
      .attr('x2', position);
  }

  /** Marks lie over the brush. A press on one is a click until it moves, and is then handed to the brush. */
  private followPointer(move: MouseEvent): void {
    this.pointerX = move.clientX;
    if (move.buttons !== PRIMARY_BUTTON) this.pressOnMark = undefined;
    const press = this.pressOnMark;
    if (!press || Math.abs(move.clientX - press.clientX) < MIN_DRAG_PIXELS) return;
    this.pressOnMark = undefined;
    const overlay = this.brush.select<SVGRectElement>('.overlay').node();
    for (const event of [press, move]) overlay?.dispatchEvent(new MouseEvent(event.type, event));
  }

  private endDrag({ selection }: D3BrushEvent<undefined>): void {
    this.isDragging = false;
    const [from = 0, to = 0] = (selection ?? []) as number[];
    if (to - from >= MIN_DRAG_PIXELS)
      this.actions.zoomTo([Number(this.x.invert(from)), Number(this.x.invert(to))]);
  }
}
