/** Of the items that have the same key, only the first. */
export function firstOfEach<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}
