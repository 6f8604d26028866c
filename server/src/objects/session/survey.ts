// What a text holds, for whoever decides how to read it.
import { Lines } from '../lines';
import { Transcript } from './transcript';

export class Survey {
  /** It has lines that are a log's. */
  hasLogs = false;
  /** It has objects in some form, or a command or a heading that promises them or names a log. */
  hasOutput = false;
  private hasFence = false;
  private readonly transcript = new Transcript();
  private readonly lines = new Lines({
    accept: (piece) => {
      const reading = this.transcript.read(piece);
      if (reading.type === 'command')
        this.hasOutput ||= !!(reading.command.resources ?? reading.command.log?.pod);
      else if (reading.type === 'objects')
        this.hasOutput ||= reading.form !== 'documents' || this.isPastedDocument(reading.text);
      else this.hasFence ||= piece.text.startsWith('```');
      this.hasLogs ||= reading.type === 'log' || (reading.type === 'objects' && reading.isLogToo);
    },
    end: () => undefined,
  });

  write(text: string): this {
    this.lines.write(text);
    return this;
  }

  end(): this {
    this.lines.end();
    return this;
  }

  /** Programs print documents too, and some logs are nothing else. */
  private isPastedDocument(line: string): boolean {
    return this.hasFence && /^\s{0,12}"?apiVersion"?:/.test(line);
  }
}
