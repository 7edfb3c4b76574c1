/** One value for each ordered pair of services. */
export class EdgeTable<Value> {
  private readonly rows = new Map<string, Map<string, Value>>();

  get(from: string, to: string): Value | undefined {
    return this.rows.get(from)?.get(to);
  }

  /** The pair's value, which `create` makes on first use. */
  ensure(from: string, to: string, create: () => Value): Value {
    const row = this.rows.get(from) ?? new Map<string, Value>();
    const value = row.get(to) ?? create();
    this.rows.set(from, row.set(to, value));
    return value;
  }

  *values(): Iterable<Value> {
    for (const row of this.rows.values()) yield* row.values();
  }
}
