import { buildTopology } from '@faultline/core';
import { withRemembered } from './withRemembered';

/** A read in which the only `api` calls these. */
const read = (identity, ...called) => ({
  services: [
    { name: 'api', identity: identity && { name: 'api', ...identity } },
    ...called.map(name => ({ name })),
  ].map(each => ({ ...each, rootCalls: 1 })),
  edges: called.map(to => ({ from: 'api', to, calls: 5, async: false })),
  routes: [],
  warnings: [],
});
const edgesAfter = (...reads) =>
  buildTopology({ observed: [reads.reduce(withRemembered, {})] })
    .topology.edges.map(({ from, to, calls }) => `${from} > ${to} ${calls}`)
    .sort();
const [north, south] = [{ namespace: 'north' }, { namespace: 'south' }];

it('keeps apart the namesakes of different reads, with all their edges', () => {
  const reads = [read(north, 'till', 'db'), read(south, 'db')];
  const edges = ['api.north > db 5', 'api.north > till 5', 'api.south > db 5'];
  expect(edgesAfter(...reads)).toEqual(edges);
  expect(edgesAfter(...reads, read(north, 'db'), reads[1])).toEqual(edges);
});

it.each([
  ['with no more than its name', undefined],
  ['under another workload', { ...north, workload: 'blue' }],
])('counts once a service that was stored %s', (_, earlier) => {
  expect(
    edgesAfter(
      read(earlier, 'till', 'db'),
      read({ ...north, workload: 'green' }, 'db'),
    ),
  ).toEqual(['api > db 5', 'api > till 5']);
});
