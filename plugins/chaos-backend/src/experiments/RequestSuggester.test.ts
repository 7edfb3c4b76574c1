import { systemClock } from '@faultline/connectors';
import { constraintsSchema } from '@faultline/core';
import { RequestSuggester } from './RequestSuggester';

const route = (path: string, count: number, ...chain: string[]) => ({
  service: chain[0],
  method: 'GET',
  path,
  count,
  crosses: chain.slice(1).map((to, index) => ({ from: chain[index], to })),
});
const routes = [
  route('/checkout', 100, 'web', 'checkout', 'cart', 'store'),
  route('/cart', 20, 'web', 'cart', 'store'),
];
const topology = {
  services: ['web', 'checkout', 'cart', 'store'].map(id => ({
    id,
    annotations: {},
  })),
  edges: routes
    .flatMap(({ crosses }) => crosses)
    .map(edge => ({ ...edge, traced: true, async: false, calls: 1 })),
  routes,
};

it.each([
  ['every caller runs', async () => ({}), ['/checkout', '/cart']],
  [
    'a caller on the way does not run',
    async ({ id }) => (id === 'checkout' ? undefined : {}),
    ['/cart'],
  ],
  ['no caller is found', async () => undefined, ['/checkout', '/cart']],
  [
    'the environment cannot say',
    () => Promise.reject(new Error('It is down.')),
    ['/checkout', '/cart'],
  ],
])(
  'suggests the traced routes that can reach the fault when %s',
  async (_, find, paths) => {
    const requestsFor = new RequestSuggester({}, systemClock).forService(
      topology,
      topology.services[2],
    );
    const { requests } = await requestsFor(
      { service: 'cart', dependency: 'store' },
      constraintsSchema.parse({}),
      { environment: { find } },
    );
    expect(requests.map(({ path }) => path)).toEqual(paths);
  },
);
