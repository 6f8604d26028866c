// Hands the lines of a transcript to the readers of their forms, each with what its command says.
import type { Context, ObjectSink } from '../context';
import { Descriptions } from '../descriptions/descriptions';
import { Documents } from '../documents/documents';
import type { Piece, PieceReader } from '../lines';
import { Statuses } from '../statuses';
import { ListedEvents } from '../tables/listed-events';
import { Tables } from '../tables/tables';
import type { Form } from './forms';
import { Transcript } from './transcript';

const READERS: Record<Form, new (sink: ObjectSink, context: Context) => PieceReader> = {
  documents: Documents,
  description: Descriptions,
  table: Tables,
  events: ListedEvents,
  unit: Statuses,
  release: Statuses,
};

export class ObjectLines implements PieceReader {
  private readonly transcript = new Transcript();
  private context: Context;
  private sink: ObjectSink;
  private open: { form: Form; reader: PieceReader } | undefined;

  constructor(
    private readonly sinkFor: (context: Context) => ObjectSink,
    private readonly ofFile: Context,
  ) {
    this.sink = sinkFor((this.context = ofFile));
  }

  accept(piece: Piece): void {
    const reading = this.transcript.read(piece);
    if (reading.type === 'command') {
      this.end();
      this.context = { ...reading.command, node: reading.command.node ?? this.ofFile.node };
      this.sink = this.sinkFor(this.context);
    } else if (reading.type === 'objects') {
      const { form, text } = reading;
      if (this.open?.form !== form) this.end();
      this.open ??= { form, reader: new READERS[form](this.sink, this.context) };
      this.open.reader.accept(text === piece.text ? piece : { ...piece, text });
    } else if (this.open?.form === 'unit') this.open.reader.accept(piece);
    else if (piece.column === 0) this.open?.reader.accept({ ...piece, text: '' });
  }

  end(): void {
    this.open?.reader.end();
    this.open = undefined;
  }
}
