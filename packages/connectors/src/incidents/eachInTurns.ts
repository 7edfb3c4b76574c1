import { setImmediate as nextTurn } from 'node:timers/promises';

const ITEMS_PER_TURN = 200;

/** Drills are guarded from the same process, so a long import must not hold it up. */
export async function eachInTurns<T>(
  items: T[],
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  for (let start = 0; start < items.length; start += ITEMS_PER_TURN) {
    await nextTurn(undefined, { signal });
    items.slice(start, start + ITEMS_PER_TURN).forEach(visit);
  }
}
