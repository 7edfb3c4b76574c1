import { Page } from '@faultline/plugin-chaos-common';

/** A full page may have another after it. */
export function pageOf<Item>(
  items: Item[],
  limit: number,
  keyOf: (item: Item) => string,
): Page<Item> {
  return {
    items,
    next: items.length === limit ? keyOf(items.at(-1)!) : undefined,
  };
}
