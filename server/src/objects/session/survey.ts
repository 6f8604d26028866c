// What a text holds, for whoever decides how to read it.
import { Lines } from '../lines';
import { Transcript } from './transcript';

export class Survey {
  /** It has lines that are a log's. */
  hasLogs = false;
  /** It has objects in some form, or a command or a heading that promises them or names a log. */
  hasOutput = false;
  private readonly transcript = new Transcript();
  private readonly lines = new Lines({
    accept: (piece) => {
      const reading = this.transcript.read(piece);
      if (reading.type === 'command')
        this.hasOutput ||= !!(reading.command.resources ?? reading.command.log?.pod);
      // Programs print documents too.
      else if (reading.type === 'objects') this.hasOutput ||= reading.form !== 'documents' || !this.hasLogs;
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
}
