import fc from 'fast-check';
import { JsonSplitter } from './JsonSplitter';

function itemsOf(text: string, chunkBytes: number) {
  const found = [];
  const splitter = new JsonSplitter({
    entersMember: () => true,
    entersItems: () => false,
    items: (_, items) => found.push(...items),
    leave: () => {},
  });
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkBytes)
    splitter.write(bytes.subarray(at, at + chunkBytes));
  splitter.end();
  return found;
}

// Items whose strings and inner lists look like the gap between two items.
const { item } = fc.letrec(tie => ({
  item: fc.record({
    id: fc.constantFrom('a', 'é', '"},{"id":"', '\\', ']},{', ','),
    inner: fc.oneof(
      { maxDepth: 2 },
      fc.constant([]),
      fc.array(tie('item'), { maxLength: 3 }),
    ),
  }),
}));
const list = fc.array(fc.oneof({ arbitrary: item, weight: 30 }, fc.integer()), {
  minLength: 1,
  maxLength: 300,
  size: 'max',
});
const chunkBytes = fc.integer({ min: 80, max: 30_000 });

describe('JsonSplitter', () => {
  it('gives the items that JSON.parse does, however like a gap their insides look', () => {
    fc.assert(
      fc.property(list, list, chunkBytes, fc.nat(2), (a, b, size, indent) => {
        expect(itemsOf(JSON.stringify({ a, b }, null, indent), size)).toEqual([
          ...a,
          ...b,
        ]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('refuses a doubled comma wherever it stands', () => {
    fc.assert(
      fc.property(list, list, chunkBytes, (a, b, size) => {
        const text = `${JSON.stringify(a).slice(0, -1)},,${JSON.stringify(
          b,
        ).slice(1)}`;
        expect(() => itemsOf(text, size)).toThrow('not valid JSON');
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
