import { soleResourceOf, type Context, type ObjectSink } from '../context';
import { readerNamed } from '../kinds/names';
import { STATUS_LISTS } from '../kinds/pod';
import type { Piece, PieceReader } from '../lines';
import { objectOf, objectsOf, textOf } from '../values';
import {
  isLive,
  itemKindOf,
  kindByShape,
  objectInDocument,
  type DocumentSink,
  type Parsed,
} from './document';
import { JsonObjects } from './json-objects';
import { YamlObjects } from './yaml-objects';

const JSON_START = /^\s*(?:\{(?![{%])|\[\s*(?:[{\]]|$))/;

/** Hands each document to the reader of its format, and types what that finds. */
export class Documents implements PieceReader {
  private readonly json: JsonObjects;
  private readonly yaml: YamlObjects;
  private format: PieceReader | undefined;

  constructor(
    private readonly sink: ObjectSink,
    private readonly context: Context,
  ) {
    const documents: DocumentSink = {
      found: (document) => this.type(document),
      listEnded: (resource, place) => sink.listEnded(place, { resource }),
      damaged: (line) => sink.damaged(line),
      lostRestOf: (line) => sink.lostRestOf(line),
    };
    this.json = new JsonObjects(documents);
    this.yaml = new YamlObjects(documents);
  }

  accept(piece: Piece): void {
    const format = piece.column > 0 ? this.format : this.formatOf(piece.text);
    if (format !== this.format) this.end();
    (this.format = format)?.accept(piece);
  }

  end(): void {
    this.format?.end();
  }

  private formatOf(line: string): PieceReader {
    if (this.json.isOpen) return line.startsWith('---') ? this.yaml : this.json;
    const isYamlValue = this.yaml.isOpen && line.startsWith(' ');
    return !isYamlValue && JSON_START.test(line) ? this.json : this.yaml;
  }

  private type({ value, kind: listKind, isItem, place, statusPlaces }: Parsed): void {
    if ('items' in value) return this.sink.listEnded(place, { resource: itemKindOf(textOf(value.kind)) });
    const resource = soleResourceOf(this.context);
    const kind = textOf(value.kind) ?? listKind ?? kindByShape(value) ?? readerNamed(resource ?? '')?.kind;
    if (!kind) return;
    const isCollected = isLive(value) || isItem || resource !== undefined;
    const object = objectInDocument(value, kind, isCollected ? 'document' : 'manifest');
    const places = STATUS_LISTS.flatMap((list) =>
      objectsOf(objectOf(value.status)[list]).map((_, at) => statusPlaces[list][at] ?? place),
    );
    if (object) this.sink.found({ object, place, isItem, statusPlaces: places });
  }
}
