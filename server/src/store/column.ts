const PAGE_BITS = 12;
const PAGE_SIZE = 2 ** PAGE_BITS;
const PAGE_MASK = PAGE_SIZE - 1;

/** Plain data. It has a hole for each page of zeros. */
export type PackedColumn = readonly Int32Array[];

/** A column of 32-bit whole numbers. It grows a page at a time, so it is never copied. */
export class Column {
  private readonly pages: Int32Array[] = [];

  get(index: number): number {
    return this.pages[index >>> PAGE_BITS]?.[index & PAGE_MASK] ?? 0;
  }

  set(index: number, value: number): void {
    // A page of zeros is never made.
    if (value === 0 && !this.pages[index >>> PAGE_BITS]) return;
    (this.pages[index >>> PAGE_BITS] ??= new Int32Array(PAGE_SIZE))[index & PAGE_MASK] = value;
  }

  /** Its first values. The pages are handed over, not copied. */
  pack(length: number): PackedColumn {
    const pages = this.pages.slice(0, Math.ceil(length / PAGE_SIZE));
    return pages.map((page, index) => {
      const left = length - index * PAGE_SIZE;
      return left < PAGE_SIZE ? page.slice(0, left) : page;
    });
  }

  /** It takes over the pages that fit as they are. */
  append(at: number, pages: PackedColumn): this {
    pages.forEach((page, index) => {
      const from = at + index * PAGE_SIZE;
      if (page.length === PAGE_SIZE && from % PAGE_SIZE === 0) this.pages[from / PAGE_SIZE] = page;
      else page.forEach((value, offset) => this.set(from + offset, value));
    });
    return this;
  }
}

/** It skips the pages of zeros. */
export function forEachValue(pages: PackedColumn, visit: (value: number, index: number) => void): void {
  pages.forEach((page, index) => page.forEach((value, offset) => visit(value, index * PAGE_SIZE + offset)));
}
