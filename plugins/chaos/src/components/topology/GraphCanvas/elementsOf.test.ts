import { Graph } from '@faultline/plugin-chaos-common';
import { t } from '../../../__testUtils__/english';
import { elementsOf, Grouping } from './elementsOf';

/** With cycles, long names and services without an edge. */
function graphOf(size: number): Graph {
  let seed = size;
  const random = (below: number): number =>
    (seed = (seed * 48271) % 2147483647) % below;
  const nodes = [...Array(size).keys()].map(n => ({
    id: `${'s'.repeat(1 + random(40))}-${n}`,
    system: random(5) ? `system:default/${random(7)}` : undefined,
    hiddenEdges: 0,
  }));
  const edges = [...Array(2 * size)].map(() => ({
    from: nodes[random(size)].id,
    to: nodes[random(size)].id,
    strength: random(9) ? 'untested' : 'hard',
    async: false,
  }));
  return { nodes, edges, drills: [] } as unknown as Graph;
}

const GROUPINGS: [string, Grouping | undefined][] = [
  ['no groups', undefined],
  ['open groups', { by: 'system', isFolded: () => false }],
  [
    'some groups folded',
    { by: 'system', isFolded: group => /[1-3]$/.test(group) },
  ],
];

describe.each(GROUPINGS)('with %s', (_, grouping) => {
  it.each([1, 2, 14, 31, 300])(
    'none of %d services is lost, cut or covered',
    size => {
      const graph = graphOf(size);
      const boxes = elementsOf(t, graph, grouping).filter(
        ({ position }) => position,
      );
      const counts = boxes.map(({ data }) =>
        data.service
          ? Number(data.label.startsWith(data.service))
          : parseInt(data.label.split('\n')[1], 10),
      );
      expect(counts.reduce((sum, count) => sum + count)).toBe(size);
      const overlaps = boxes.filter((a, index) =>
        boxes
          .slice(index + 1)
          .some(
            b =>
              !(
                Math.abs(a.position!.x - b.position!.x) >=
                  (a.data.width + b.data.width) / 2 ||
                Math.abs(a.position!.y - b.position!.y) >=
                  (a.data.height + b.data.height) / 2
              ),
          ),
      );
      expect(overlaps).toEqual([]);
    },
  );
});

it('draws dependents to the left, and never lets a folded group hide a hard edge or a drill', () => {
  const graph = {
    nodes: ['z', 'b', 'a'].map(id => ({
      id,
      owner: id === 'z' ? 'front' : 'back',
      hiddenEdges: 0,
    })),
    edges: [
      { from: 'z', to: 'a', strength: 'hard' },
      { from: 'z', to: 'b', strength: 'soft' },
    ],
    drills: [{ targets: ['a'], reach: ['a', 'z'] }],
  } as unknown as Graph;
  const [front, back, ...edges] = elementsOf(t, graph, {
    by: 'owner',
    isFolded: () => true,
  });
  expect(front.position!.x).toBeLessThan(back.position!.x);
  expect([front, back, ...edges].map(({ classes }) => classes)).toEqual(
    ['reached', 'target', 'hard'].map(name => expect.stringContaining(name)),
  );
});

it('bends an edge around a box that stands in its way, and no other', () => {
  const graph = {
    nodes: ['a', 'b', 'c'].map(id => ({ id, hiddenEdges: 0 })),
    edges: ['ab', 'bc', 'ac'].map(([from, to]) => ({ from, to })),
    drills: [],
  } as unknown as Graph;
  expect(
    elementsOf(t, graph)
      .slice(3)
      .map(({ data }) => data.bend !== 0),
  ).toEqual([false, false, true]);
});
