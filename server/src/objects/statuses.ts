// Reads what `systemctl status` and `helm status` print: a first line, and some lines of `Key: value`.
import type { Context, ObjectSink } from './context';
import { RELEASE_LINE, releaseIn } from './kinds/helm-release';
import { JOURNAL_LINE, nodeServiceIn, UNIT_LINE } from './kinds/node-service';
import type { Piece, PieceReader } from './lines';
import { placeOf, type Place } from './place';

const FIELD = /^\s*([A-Z][\w -]{0,20}): (.*)/;
/** A release's notes and values come after its own fields, and may hold passwords. */
const RELEASE_END = /^\s*(?:NOTES|RESOURCES|HOOKS|MANIFEST|(?:USER-SUPPLIED|COMPUTED) VALUES):/;

export class Statuses implements PieceReader {
  private open:
    { first: string; place: Place; fields: Map<string, string>; host?: string | undefined } | undefined;

  constructor(
    private readonly sink: ObjectSink,
    private readonly context: Context,
  ) {}

  accept(piece: Piece): void {
    const { text } = piece;
    if (piece.column > 0) return;
    const isFirst = UNIT_LINE.test(text) || RELEASE_LINE.test(text);
    if (isFirst || RELEASE_END.test(text)) this.end();
    if (isFirst) this.open = { first: text, place: placeOf(piece), fields: new Map() };
    const [, key, value = ''] = FIELD.exec(text) ?? [];
    if (!this.open) return;
    this.open.host ??= JOURNAL_LINE.exec(text)?.[1];
    if (!key) return;
    this.open.fields.set(key, value.trim());
    this.open.place = { ...this.open.place, endLine: piece.line };
  }

  end(): void {
    if (!this.open) return;
    const { first, place, fields, host } = this.open;
    const object = UNIT_LINE.test(first)
      ? nodeServiceIn(first, fields, this.context.node ?? host)
      : releaseIn(fields);
    if (object) this.sink.found({ object, place });
    this.open = undefined;
  }
}
