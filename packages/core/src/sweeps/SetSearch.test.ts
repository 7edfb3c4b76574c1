import fc from 'fast-check';
import { SetSearch } from './SetSearch';

const EDGES = [...'abcdefghijkl'];
const within = (part, whole) => part.every(edge => whole.includes(edge));
const smallest = sets =>
  [
    ...new Set(
      sets
        .filter(
          set =>
            !sets.some(
              other => other.length < set.length && within(other, set),
            ),
        )
        .map(set => set.toSorted().join('')),
    ),
  ].sort();

it('finds every smallest breaking set of up to three edges, and no other', () => {
  const planted = fc.array(fc.subarray(EDGES, { minLength: 1, maxLength: 4 }), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(planted, truth => {
      const search = new SetSearch(3);
      const broken = [];
      let groups = EDGES.map(edge => [edge]);
      for (; groups.length > 0; groups = search.next(EDGES))
        for (const group of groups) {
          const broke = truth.some(set => within(set, group));
          search.note(group, broke);
          if (broke && group.length <= 3) broken.push(group);
        }
      expect(smallest(broken)).toEqual(
        smallest(truth).filter(set => set.length <= 3),
      );
    }),
    { seed: 14, numRuns: 150 },
  );
});

it('does not take an edge that was never called for one that the route can lose', () => {
  const search = new SetSearch(2);
  search.note(['a', 'b', 'c', 'd'], false, ['d']);
  expect(search.next(['a', 'b', 'c', 'd'])).toEqual([
    ['a', 'd'],
    ['b', 'd'],
    ['c', 'd'],
  ]);
});
