import { indentOf, type Piece, type PieceReader } from '../lines';
import { placeOf, type Place } from '../place';
import { itemKindOf, type DocumentSink } from './document';
import { keyOf, kindOn, YamlObject } from './yaml-object';

const DOCUMENT_EDGE = /^(?:---|\.\.\.)(?:\s|$)/;
const ITEM = /^-(?: |$)/;
/** A document has each of these once, so a second one opens the next document, as where files were joined. */
const OWN_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'items']);

/** Cuts YAML into documents, and a list into its items, by indentation. */
export class YamlObjects implements PieceReader {
  private readonly keys = new Set<string>();
  private object: YamlObject | undefined;
  private indent: number | undefined;
  private kind: string | undefined;
  private isList = false;
  private itemsPlace: Place | undefined;
  private itemIndent: number | undefined;

  constructor(private readonly sink: DocumentSink) {}

  get isOpen(): boolean {
    return this.indent !== undefined;
  }

  accept(piece: Piece): void {
    if (piece.column > 0) return;
    const indent = indentOf(piece.text);
    if (indent < 0 || indent > (this.itemIndent ?? Infinity)) return this.object?.add(piece);
    const content = piece.text.slice(indent);
    if (indent <= (this.indent ?? indent) && DOCUMENT_EDGE.test(content)) return this.end();
    const key = indent <= (this.indent ?? indent) ? keyOf(content) : undefined;
    if (key !== undefined) this.acceptKey(key, piece, indent);
    else if (ITEM.test(content) && (this.isList || !this.isOpen)) this.beginItem(piece, indent);
    else this.object?.add(piece);
  }

  end(): void {
    this.finishObject();
    if (this.itemsPlace) this.sink.listEnded(itemKindOf(this.kind), this.itemsPlace);
    this.itemsPlace = undefined;
    this.keys.clear();
    [this.indent, this.kind, this.itemIndent, this.isList] = [undefined, undefined, undefined, false];
  }

  private acceptKey(key: string, piece: Piece, indent: number): void {
    if (this.keys.has(key) || (this.isList && !this.keys.has('items'))) this.end();
    if (OWN_KEYS.has(key)) this.keys.add(key);
    this.indent ??= indent;
    this.kind = kindOn(piece.text.slice(indent)) ?? this.kind;
    if (key === 'items') {
      [this.object, this.isList, this.itemsPlace] = [undefined, true, placeOf(piece)];
      // Items in flow style cannot be told apart by their lines.
      if (piece.text.includes('{')) this.sink.lostRestOf(piece.line);
    } else if (this.isList) this.finishObject();
    else (this.object ??= new YamlObject(placeOf(piece), undefined, false)).add(piece);
  }

  private beginItem(piece: Piece, indent: number): void {
    this.finishObject();
    this.indent ??= indent;
    [this.itemIndent, this.isList] = [indent, true];
    this.object = new YamlObject(placeOf(piece), itemKindOf(this.kind), this.keys.has('items'));
    this.object.add({ ...piece, text: piece.text.replace('-', ' ') });
  }

  private finishObject(): void {
    this.object?.finish(this.sink);
    this.object = undefined;
  }
}
