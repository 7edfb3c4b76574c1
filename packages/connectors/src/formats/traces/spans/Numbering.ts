export const NONE = -1;

/** Gives each distinct value a small number, up to a limit. */
export class Numbering<T> {
  readonly values: T[] = [];
  overflowed = false;
  private readonly numbers = new Map<string, number>();

  constructor(private readonly limit: number) {}

  /** `NONE` for a new key past the limit. */
  numberOf(key: string, create: () => T): number {
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    if (this.values.length >= this.limit) {
      this.overflowed = true;
      return NONE;
    }
    this.numbers.set(key, this.values.length);
    return this.values.push(create()) - 1;
  }
}
