/** How far on each side of a comma the bytes are compared. */
const REACH = 32;
const LONGEST_REST = 1024;

/**
 * What stands around the commas between an array's items, such as `]}},{"traceID":"`. Searching for
 * it is far faster than scanning for depth, but only a guess, which parsing has to confirm.
 */
export class Seam {
  private pattern: Buffer | undefined;
  private commaAt = REACH;
  private rest = 0;
  private nextRest = 0;

  /** Keeps what this comma has in common with the earlier ones. */
  learn(bytes: Buffer, comma: number): void {
    if (comma < REACH || comma + REACH >= bytes.length) return;
    const pattern =
      this.pattern ?? Buffer.from(bytes.subarray(comma - REACH, comma + REACH));
    const shift = comma - this.commaAt;
    let start = this.commaAt;
    let end = this.commaAt;
    while (start > 0 && pattern[start - 1] === bytes[shift + start - 1])
      start--;
    while (end < pattern.length && pattern[end] === bytes[shift + end]) end++;
    this.pattern = pattern.subarray(start, end);
    this.commaAt -= start;
  }

  /** The index of a likely comma between items, `enough` bytes after `start` or else the last one; or -1. */
  guess(bytes: Buffer, start: number, enough: number): number {
    if (!this.pattern || this.rest-- > 0) return -1;
    let found = bytes.indexOf(this.pattern, start + enough);
    if (found < 0) found = bytes.subarray(start).lastIndexOf(this.pattern);
    else found -= start;
    return found < 0 ? -1 : start + found + this.commaAt;
  }

  confirm(): void {
    this.nextRest = 0;
  }

  /** A wrong guess costs a parse, so each in a row doubles the wait for the next. */
  refute(): void {
    this.rest = this.nextRest;
    this.nextRest = Math.min(2 * this.nextRest + 1, LONGEST_REST);
  }
}
