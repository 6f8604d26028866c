import type { Origins } from '../../features/query/view';
import { entryAt } from '../../protocol';

export interface View {
  readonly logUri: string;
  readonly origins: Origins;
  /** A compressed file has no lines that an editor could show. */
  readonly isOfCompressedLog: boolean;
  readonly isExcerpt: boolean;
}

const MAX_CLOSED_VIEWS = 4;

/** Where the lines of each view came from. */
export class Views {
  private readonly views = new Map<string, View>();

  constructor(private readonly isOpen: (uri: string) => boolean) {}

  get(uri: string): View | undefined {
    return this.views.get(uri);
  }

  /** A closed view is kept for a while, since a switch of language closes a document and opens it again. */
  remember(uri: string, view: View): void {
    this.views.delete(uri);
    const closed = [...this.views.keys()].filter((other) => !this.isOpen(other));
    for (const old of closed.slice(0, -MAX_CLOSED_VIEWS)) this.views.delete(old);
    this.views.set(uri, view);
  }

  /** The log or bundle behind a view or an entry. */
  wholeLogOf(uri: string): string {
    const source = this.views.get(uri)?.logUri ?? entryAt(uri)?.bundle;
    return source === undefined || source === uri ? uri : this.wholeLogOf(source);
  }
}
