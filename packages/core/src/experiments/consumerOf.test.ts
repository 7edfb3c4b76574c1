import { Topology } from '@faultline/plugin-chaos-common';
import { consumerOf, withProducers } from './consumerOf';
import { reachOf } from './reachOf';

/** `a>b` is a call, and `a~b` an async edge. */
function topologyWith(edges: string, annotated: string[] = []): Topology {
  return {
    services: [...new Set(edges.split(/\W/))].map(id => ({
      id,
      type: id === 'broker' ? 'queue' : 'service',
      annotations: Object.fromEntries(
        annotated.includes(id) ? [['faultline/queues', 'a, b']] : [],
      ),
    })),
    edges: edges.split(' ').map(edge => {
      const [from, to] = edge.split(/\W/);
      const seen = { declared: true, traced: false, calls: 0 };
      return {
        from,
        to,
        async: edge.includes('~'),
        strength: 'untested',
        ...seen,
      };
    }),
    routes: [],
  };
}

const WORKER = { service: 'worker' };
const EDGE = { ...WORKER, dependency: 'broker' };

it('knows a consumer by an async edge or by its queues, and never a producer', () => {
  const traced = topologyWith('api>broker worker~broker');
  const declared = 'api>broker worker>broker';
  expect(consumerOf(traced, WORKER)).toEqual({
    broker: 'broker',
    queues: [],
    isWorker: true,
  });
  expect(consumerOf(topologyWith(declared, ['worker']), EDGE)).toMatchObject({
    queues: ['a', 'b'],
  });
  expect(consumerOf(topologyWith(declared), EDGE)).toBeUndefined();
  expect(consumerOf(traced, { ...EDGE, service: 'api' })).toBeUndefined();
});

it('judges a service that also serves requests by its backlog only on the edge to its broker', () => {
  const called = topologyWith('web>worker worker~broker worker>db');
  expect(consumerOf(called, EDGE)).toMatchObject({ isWorker: false });
  expect(consumerOf(called, WORKER)).toBeUndefined();
  expect(consumerOf(called, { ...EDGE, dependency: 'db' })).toBeUndefined();
  const loaded = consumerOf(topologyWith('worker~broker'), WORKER, [WORKER]);
  expect(loaded).toBeUndefined();
});

it.each([
  ['worker~broker worker~api', [], 'api:caller web:entry-point'],
  [
    'worker>broker other>broker',
    ['worker', 'other'],
    'api:caller web:entry-point cron:entry-point',
  ],
])(
  'reaches the producers of %s, and their callers',
  (edges, annotated, more) => {
    const topology = topologyWith(
      `web>api api>broker api>db cron>broker ${edges}`,
      annotated,
    );
    const reach = withProducers(
      reachOf(topology, EDGE),
      topology,
      consumerOf(topology, EDGE),
    );
    expect(
      reach.map(({ service, role }) => `${service.id}:${role}`).join(' '),
    ).toBe(`worker:target broker:dependency ${more}`);
    expect(reach[0].entryPoint).toBe(false);
  },
);
