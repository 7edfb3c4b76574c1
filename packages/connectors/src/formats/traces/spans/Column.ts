const PAGE_BITS = 14;
const PAGE_MASK = 2 ** PAGE_BITS - 1;

export type ColumnData = Pick<Column, 'length' | 'pages'>;

/** A list of numbers outside the garbage-collected heap, which grows without being copied. */
export class Column {
  length = 0;
  readonly pages: (Uint8Array | Int32Array | Float64Array)[] = [];

  constructor(
    private readonly Page:
      | typeof Uint8Array
      | typeof Int32Array
      | typeof Float64Array,
  ) {}

  push(value: number): void {
    const at = this.length++;
    if ((at & PAGE_MASK) === 0) this.pages.push(new this.Page(PAGE_MASK + 1));
    this.pages[at >>> PAGE_BITS][at & PAGE_MASK] = value;
  }

  append(
    { length, pages }: ColumnData,
    convert = (value: number) => value,
  ): void {
    for (let at = 0; at < length; at++)
      this.push(convert(pages[at >>> PAGE_BITS][at & PAGE_MASK]));
  }

  at(index: number): number {
    return this.pages[index >>> PAGE_BITS][index & PAGE_MASK];
  }
}
