import { Origins } from '../../features/query/view';
import { entryAt } from '../../protocol';
import type { MadeView } from '../requests/record-requests';

export interface View {
  readonly logUri: string;
  readonly origins: Origins;
  readonly isExcerpt: boolean;
  /** Its log has not been read since it was begun. */
  isCurrent: boolean;
}

const MAX_CLOSED_VIEWS = 4;

/** Where the lines of each view came from. */
export class Views {
  private readonly views = new Map<string, View>();
  private readonly inMaking = new Set<Pick<View, 'logUri' | 'isCurrent'>>();

  constructor(private readonly isOpen: (uri: string) => boolean) {}

  get(uri: string): View | undefined {
    return this.views.get(uri);
  }

  isCurrent(uri: string): boolean {
    return this.views.get(uri)?.isCurrent ?? false;
  }

  /** Resolves to its text. */
  async make(uri: string, logUri: string, work: () => Promise<MadeView>): Promise<string> {
    const begun = { logUri, isCurrent: true };
    this.inMaking.add(begun);
    const { text, origins, isExcerpt } = await work().finally(() => this.inMaking.delete(begun));
    this.views.delete(uri);
    // A closed view is kept for a while, since a switch of language closes a document and opens it again.
    const closed = [...this.views.keys()].filter((other) => !this.isOpen(other));
    for (const old of closed.slice(0, -MAX_CLOSED_VIEWS)) this.views.delete(old);
    this.views.set(uri, { ...begun, isExcerpt, origins: new Origins(origins.table, origins.files) });
    return text;
  }

  outdateThoseOf(logUri: string): void {
    for (const view of [...this.views.values(), ...this.inMaking])
      if (view.logUri === logUri) view.isCurrent = false;
  }

  /** The log or bundle behind a view or an entry. */
  wholeLogOf(uri: string): string {
    const source = this.views.get(uri)?.logUri ?? entryAt(uri)?.bundle;
    return source === undefined || source === uri ? uri : this.wholeLogOf(source);
  }
}
