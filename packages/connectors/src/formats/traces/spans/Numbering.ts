export const NONE = -1;

/** What is left of a `Numbering` that has passed between threads. */
export type Numbered<T> = Pick<
  Numbering<T>,
  'values' | 'numbers' | 'overflowed'
>;

/** Gives each distinct value a small number, up to a limit. */
export class Numbering<T> {
  readonly values: T[] = [];
  overflowed = false;
  readonly numbers = new Map<string, number>();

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

  /** Takes in the values of another, and gives what each of its numbers is here. */
  merge(other: Numbered<T>): number[] {
    this.overflowed ||= other.overflowed;
    return [...other.numbers].map(([key, number]) =>
      this.numberOf(key, () => other.values[number]),
    );
  }
}
