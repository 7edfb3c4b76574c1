import { listed } from './wording';

/** Such as "step 2", or "steps 1 and 2". */
export function nameSteps(numbers: number[]): string {
  return `step${numbers.length > 1 ? 's' : ''} ${listed(
    numbers.map(String),
    6,
  )}`;
}

/** Each step's items in one list. What holds for all steps is said once, and the rest names its step. */
export function bySteps<Item>(
  perStep: Item[][],
  textOf: (item: Item) => string,
  reworded: (item: Item, text: string) => Item,
): Item[] {
  return perStep.flatMap((items, index) =>
    items.flatMap(item => {
      const text = textOf(item);
      if (perStep.every(other => other.some(each => textOf(each) === text)))
        return index === 0 ? [item] : [];
      return [reworded(item, `Step ${index + 1}: ${text}`)];
    }),
  );
}
