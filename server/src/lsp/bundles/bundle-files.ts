// Where the editor shows each file of a bundle, and the way back from there to the bundle's records.
import { group } from 'd3-array';
import type { Location, Range } from 'vscode-languageserver';
import type { Bundle, JoinedFile } from '../../model/bundle';
import type { LogModel } from '../../model/log-model';
import { entryAt, entryUriOf, type Spot } from '../../protocol';
import { countWhile } from '../../store/table';
import { formatCount } from '../../text/phrases';
import { UserError } from '../../user-error';
import { LINES_PER_PART, MAX_ENTRY_LENGTH, measure } from './entry-text';
import { fileUriOf, findPath, nameOf } from '../uris';

/** What a document shows of a bundle. */
export interface Member {
  readonly file: JoinedFile;
  /** Set if it is only a part of the file. */
  readonly firstLine: number | undefined;
}

type Form = 'itself' | 'entry' | 'parts';

/** The editor opens a real file of this size, though it hides the text from extensions. */
const MAX_FILE_BYTES = 512 * 1024 * 1024;

export class BundleFiles {
  /** A dump that is one text is read twice: for its logs, and for its objects. */
  private readonly byPath: Map<string, JoinedFile[]>;
  private readonly byDiskPath: Map<string, JoinedFile[]>;

  static async of(uri: string, bundle: Bundle): Promise<BundleFiles> {
    const forms = new Map<string, Form>();
    for (const file of bundle.files) forms.set(file.path, await formOf(file));
    return new BundleFiles(uri, bundle, forms);
  }

  private constructor(
    readonly uri: string,
    readonly bundle: Bundle,
    private readonly forms: ReadonlyMap<string, Form>,
  ) {
    const logsFirst = bundle.files.toSorted((a, b) => Number(b.isLog) - Number(a.isLog));
    this.byPath = group(logsFirst, ({ path }) => path);
    this.byDiskPath = group(logsFirst, ({ diskPath }) => diskPath);
  }

  /** The URIs of those that are in no archive. */
  get realFiles(): string[] {
    return this.bundle.files.filter(({ isCopy }) => !isCopy).map(({ diskPath }) => fileUriOf(diskPath));
  }

  /** The spots in a bundle of one file name no path. */
  fileAt(path: string | undefined): JoinedFile {
    const [file] = path ? (this.byPath.get(path) ?? []) : this.bundle.files;
    if (!file) throw new UserError(`${path} is no longer in ${nameOf(this.uri)}.`);
    return file;
  }

  /** The range lies in one line. */
  locate(cited: string | undefined, range: Range): Location {
    const { path, diskPath } = this.fileAt(cited);
    const form = this.forms.get(path);
    if (form === 'itself') return { uri: fileUriOf(diskPath), range };
    // The editor would take a name that ends in .gz for a compressed file.
    const title = `${nameOf(this.uri)}/${path.replace(/\.gz$/, '')}`;
    if (form === 'entry') return { uri: entryUriOf(title, { bundle: this.uri, path }), range };
    const line = range.start.line % LINES_PER_PART;
    const firstLine = range.start.line - line;
    return {
      uri: entryUriOf(`${title} (from line ${formatCount(firstLine + 1)}).klog`, {
        bundle: this.uri,
        path,
        firstLine,
      }),
      range: { start: { ...range.start, line }, end: { ...range.end, line } },
    };
  }

  memberAt(uri: string): Member | undefined {
    const entry = entryAt(uri);
    const [file] =
      (entry?.bundle === this.uri ? this.byPath.get(entry.path) : this.byDiskPath.get(findPath(uri) ?? '')) ??
      [];
    return file && { file, firstLine: entry?.firstLine };
  }

  /** A bundle is not read again when one of its files grows or is edited. */
  isAsRead({ file, firstLine }: Member, { records }: LogModel): boolean {
    if (file.isCopy || !file.isLog || firstLine !== undefined) return true;
    const lastLine = this.bundle.model.records.at(file.to - 1)?.line;
    return records.length === file.to - file.from && records.at(records.length - 1)?.line === lastLine;
  }

  /** Of the record that begins there. */
  ordinalAt({ path, line, character }: Spot): number | undefined {
    const { records } = this.bundle.model;
    const order = (ordinal: number): number => {
      const place = records.placeAt(ordinal);
      return place.line - line || place.column - character;
    };
    for (const { from, to } of this.byPath.get(this.fileAt(path).path) ?? []) {
      const ordinal = from + countWhile(to - from, (index) => order(from + index) < 0);
      if (ordinal < to && order(ordinal) === 0) return ordinal;
    }
    return undefined;
  }
}

async function formOf(file: JoinedFile): Promise<Form> {
  const { isCompressed, textBytes } = await measure(file);
  if (!file.isCopy && !isCompressed && textBytes <= MAX_FILE_BYTES) return 'itself';
  return textBytes <= MAX_ENTRY_LENGTH ? 'entry' : 'parts';
}
