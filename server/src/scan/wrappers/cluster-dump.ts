// `kubectl cluster-info dump` as one text: lists of API objects, and between them each container's log.
import type { Line, LineSink } from '../line';

export interface ClusterDumpState {
  /** A lone brace, until the next line tells whether it opens a list. */
  brace: Line | undefined;
  isInList: boolean;
  /** What will end the log that has begun, or ''. */
  endMarker: string;
}

const START: Readonly<ClusterDumpState> = { brace: undefined, isInList: false, endMarker: '' };
const LOG_START = '==== START logs for container ';
const LIST_KIND = /^ +"kind": "\w*List",$/;

export class ClusterDump {
  private readonly state: ClusterDumpState;

  constructor(
    private readonly sink: LineSink,
    /** Objects quote containers' output, so their lines must not be searched for records. */
    private readonly listSink: LineSink,
    saved = START,
  ) {
    this.state = { ...saved };
  }

  save(): Readonly<ClusterDumpState> {
    return { ...this.state };
  }

  acceptLine(line: Line): void {
    const { state } = this;
    const { text } = line;
    if (state.brace) {
      state.isInList = LIST_KIND.test(text);
      (state.isInList ? this.listSink : this.sink)(state.brace);
      state.brace = undefined;
    }
    if (state.isInList) {
      state.isInList = text === '' || text.startsWith(' ');
      if (state.isInList || text === '}') return this.listSink(line);
    }
    if (state.endMarker && text.endsWith(state.endMarker)) return this.endLog(line);
    if (text.startsWith(LOG_START)) state.endMarker = text.replace('START', 'END');
    if (text === '{') state.brace = line;
    else this.sink(line);
  }

  end(): void {
    if (this.state.brace) this.sink(this.state.brace);
  }

  /** The marker joins a last line that has no line feed. */
  private endLog(line: Line): void {
    const { endMarker } = this.state;
    this.state.endMarker = '';
    const text = line.text.slice(0, -endMarker.length);
    if (text === '') return this.sink(line);
    const column = Math.min(line.column + text.length, line.endColumn);
    this.sink({ ...line, text, endColumn: column });
    this.sink({ ...line, text: endMarker, column });
  }
}
