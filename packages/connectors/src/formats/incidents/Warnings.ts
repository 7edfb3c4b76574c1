const MAX_LISTED = 1000;

/** Collects warnings, and counts those past a number that anyone would read. */
export class Warnings {
  private readonly listed: string[] = [];
  private unlisted = 0;

  add(warning: string): void {
    if (this.listed.length < MAX_LISTED) this.listed.push(warning);
    else this.unlisted++;
  }

  toList(): string[] {
    return this.unlisted
      ? [...this.listed, `${this.unlisted} more warnings are not listed.`]
      : this.listed;
  }
}

/** A user's value, short enough for a message. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}
