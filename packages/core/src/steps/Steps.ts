/**
 * A long computation that pauses after each small piece of work, so that a server can let other
 * work in between. The pauses carry no value.
 */
export type Steps<Result> = Generator<void, Result, void>;

/** Runs the steps to their end without a break. */
export function runSteps<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* mapSteps<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(convert(item));
    yield;
  }
  return results;
}

/** Groups items by key, leaving out those that have none. */
export function* groupSteps<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
): Steps<Map<string, Item[]>> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    yield;
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
