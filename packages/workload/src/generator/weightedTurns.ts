/** Takes items in proportion to their weights, evenly spread, so that even a short window holds the whole mix. */
export function weightedTurns<T extends { weight: number }>(
  items: T[],
): () => T {
  const total = items.reduce((sum, item) => sum + item.weight, 0);
  const credits = items.map(() => 0);
  return () => {
    items.forEach((item, index) => (credits[index] += item.weight));
    const next = credits.indexOf(Math.max(...credits));
    credits[next] -= total;
    return items[next];
  };
}
