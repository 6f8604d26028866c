// Builds the tree of one description from its lines' indentation.
import { indentOf, type Piece } from '../lines';
import { placeOf } from '../place';
import { extend } from '../tables/event-rows';
import type { Entry } from './entry';

const FIELD = /^([^\s:][^:]{0,250}):(?:\s+|$)/;
const OWN_FIELD = /^[A-Z][\w -]{0,60}:(?:\s|$)/;
/** What follows a container's message. */
const AFTER_MESSAGE = /^ +(?:Exit Code|Last State|Ready):\s/;
const DATA_KEY = /^([\w.-]+):(?: \d+ bytes)?\s*$/;
/** No object that fits an API server is described in more. */
const MAX_LINES = 50_000;
const MAX_DEPTH = 20;

export class Outline {
  readonly root: Entry;
  /** The entries that the next line may belong to, outermost first. */
  private readonly open: Entry[] = [];
  /** A container's message, whose further lines may look like anything. */
  private message: Entry | undefined;
  /** Of a ConfigMap or a Secret. Only its keys are kept. */
  private data: Entry | undefined;
  private possibleKey: Entry | undefined;

  /** `margin` is the indentation of a paste. */
  constructor(
    first: Piece,
    private readonly margin: number,
  ) {
    this.root = entryAt(first, '', '');
  }

  get isInFreeText(): boolean {
    return this.message !== undefined || this.data !== undefined;
  }

  get isInData(): boolean {
    return this.data !== undefined;
  }

  accept(piece: Piece): void {
    const { root, open, margin } = this;
    const indent = indentOf(piece.text);
    if (piece.line - root.place.line > MAX_LINES) return;
    if (this.message && !AFTER_MESSAGE.test(piece.text)) return extend(this.message, piece);
    this.message = undefined;
    if (indent < 0) return;
    const text = piece.text.trim();
    if (this.data) return this.acceptData(this.data, piece, text);
    if (indent <= margin && text === 'Data')
      return void root.entries.push((this.data = entryAt(piece, text, '')));
    // Older versions do not indent the further lines of an argument or a variable.
    const last = open.at(-1);
    if (last && open.length > 2 && indent <= margin && !OWN_FIELD.test(text)) return extend(last, piece);
    while ((open.at(-1)?.place.column ?? -1) >= indent || open.length > MAX_DEPTH) open.pop();
    for (const entry of [root, ...open]) entry.place = { ...entry.place, endLine: piece.line };
    const [field = '', key = ''] = FIELD.exec(text) ?? [];
    const [entry, parent] = [entryAt(piece, key, field && text.slice(field.length)), open.at(-1) ?? root];
    parent.entries.push(entry);
    open.push(entry);
    if (key === 'Message' && open.length === 4 && /^(?:Last )?State$/.test(parent.key)) this.message = entry;
  }

  /** A key has a line of dashes under it. */
  private acceptData(data: Entry, piece: Piece, text: string): void {
    if (text === '----' && this.possibleKey) data.entries.push(this.possibleKey);
    const key = indentOf(piece.text) <= this.margin ? DATA_KEY.exec(text)?.[1] : undefined;
    this.possibleKey = key ? entryAt(piece, key, '') : undefined;
    if (this.possibleKey && text.endsWith(' bytes')) data.entries.push(this.possibleKey);
  }
}

function entryAt(piece: Piece, key: string, value: string): Entry {
  return { key, value, text: piece.text.trim(), place: placeOf(piece), entries: [] };
}
