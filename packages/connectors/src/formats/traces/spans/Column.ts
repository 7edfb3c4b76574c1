const PAGE_BITS = 14;
const PAGE_MASK = 2 ** PAGE_BITS - 1;

/** A list of numbers outside the garbage-collected heap, which grows without being copied. */
export class Column {
  length = 0;
  private readonly pages: (Int32Array | Float64Array)[] = [];

  constructor(private readonly Page: typeof Int32Array | typeof Float64Array) {}

  push(value: number): void {
    const at = this.length++;
    if ((at & PAGE_MASK) === 0) this.pages.push(new this.Page(PAGE_MASK + 1));
    this.pages[at >>> PAGE_BITS][at & PAGE_MASK] = value;
  }

  toArray(): Int32Array | Float64Array {
    const all = new this.Page(this.pages.length << PAGE_BITS);
    this.pages.forEach((page, index) => all.set(page, index << PAGE_BITS));
    return all.subarray(0, this.length);
  }

  at(index: number): number {
    return this.pages[index >>> PAGE_BITS][index & PAGE_MASK];
  }
}
