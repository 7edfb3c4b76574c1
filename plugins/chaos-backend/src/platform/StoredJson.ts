import { z } from 'zod';

/**
 * The format of a JSON column. A value is stored with its version, which is the number of upgrades.
 * Tests check stored values against the schema. Reading does not, so that no report is ever lost to it.
 */
export class StoredJson<Value> {
  /** The first upgrade takes version 0, which is also what a value without a version has. */
  constructor(
    readonly schema: z.ZodType<Value>,
    private readonly upgrades: ((older: any) => unknown)[] = [],
  ) {}

  write(value: Value): string {
    return JSON.stringify({ formatVersion: this.upgrades.length, value });
  }

  read(text: string): Value {
    const stored = JSON.parse(text);
    const { formatVersion, value } =
      stored?.formatVersion === undefined
        ? { formatVersion: 0, value: stored }
        : stored;
    if (formatVersion > this.upgrades.length)
      throw new Error(
        'The database holds a value that a newer Faultline stored. Upgrade this backend.',
      );
    return this.upgrades
      .slice(formatVersion)
      .reduce((older, upgrade) => upgrade(older), value);
  }

  readOptional(text: string | null | undefined): Value | null {
    return text ? this.read(text) : null;
  }
}
