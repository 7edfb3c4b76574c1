import { graphQuerySchema } from '@faultline/plugin-chaos-common';
import { graphOf } from './graphOf';

// 91 callers of the hub, each with two callers of its own. The hub and the first caller are the team's.
const callers = [...Array(91).keys()].map(n => `caller-${n}`);
const edges = callers
  .flatMap(id => [
    { from: id, to: 'hub' },
    { from: `${id}-a`, to: id },
    { from: `${id}-b`, to: id },
  ])
  .concat({ from: 'caller-1', to: 'caller-2' });
const services = ['hub', ...new Set(edges.map(({ from }) => from))].map(id => ({
  id,
  owner: ['hub', 'caller-0'].includes(id) ? 'group:default/team' : undefined,
}));
const view = {
  topology: { services, edges },
  services: new Map(services.map(each => [each.id, each])),
};
const graph = (query: object) =>
  graphOf(
    view as never,
    { placeOf: new Map() } as never,
    graphQuerySchema.parse(query),
  );

it('counts all that lies within the distance but beyond the limit', () => {
  expect(
    [1, 2].map(depth => graph({ around: 'hub', depth }).omitted.nodes),
  ).toEqual([92 - 40, 274 - 40]);
});

it('gives a team all of its edges, with the neighbours at their ends', () => {
  const {
    nodes,
    edges: drawn,
    omitted,
  } = graph({ owner: 'team', neighbours: 'true', limit: 500 });
  expect([drawn.length, omitted]).toEqual([91 + 2, { nodes: 0, edges: 0 }]);
  expect(nodes.filter(({ outside }) => !outside)).toMatchObject([
    { id: 'hub', hiddenEdges: 0 },
    { id: 'caller-0', hiddenEdges: 0 },
  ]);
  expect(nodes.find(({ id }) => id === 'caller-1')?.hiddenEdges).toBe(3);
});

it.each([
  {},
  { limit: 3 },
  { owner: 'team' },
  { around: 'caller-1', depth: 2 },
])('draws or counts every edge of every service in %j', query => {
  const { nodes, edges: drawn } = graph(query);
  for (const { id, hiddenEdges } of nodes) {
    const degree = (some: typeof edges) =>
      some.filter(({ from, to }) => from === id || to === id).length;
    expect(degree(drawn) + hiddenEdges).toBe(degree(edges));
  }
});
