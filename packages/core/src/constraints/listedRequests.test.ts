import { requestsFromRoutes } from '../experiments/suggestRequests';
import { constraintsSchema } from './constraintsSchema';
import { isWrite } from './isWrite';
import { listedRequests } from './listedRequests';

const listing = (requests, allowWrites = true) =>
  constraintsSchema.parse({
    workloads: {
      allowWrites,
      requests: { web: requests.map(each => ({ service: 'web', ...each })) },
    },
  });
const MIX = [
  { path: '/home' },
  { path: '/cart', journey: 'buy', weight: 3 },
  { path: '/pay', method: 'POST', journey: 'buy' },
];

it('leaves a journey out whole where a team forbids its write', () => {
  const constraints = listing(MIX);
  expect(listedRequests(constraints, 'web').map(each => each.weight)).toEqual([
    1, 3, 3,
  ]);
  constraints.workloads.allowWrites = false;
  expect(listedRequests(constraints, 'web')).toMatchObject([{ path: '/home' }]);
});

it('does not let traces take a journey apart', () => {
  const listed = listedRequests(listing(MIX), 'web');
  const routes = [
    { service: 'web', method: 'GET', path: '/cart', count: 5, crosses: [] },
  ];
  expect(requestsFromRoutes(routes, { service: 'web' }, true, listed)).toEqual(
    listed,
  );
});

it.each([
  ['GetCart', false],
  ['BatchGetOrders', false],
  ['List', false],
  ['GetOrCreateCart', true],
  ['FindAndDelete', true],
  ['Listen', true],
  ['PlaceOrder', true],
])('takes the gRPC method %s for a write: %s', (name, writes) => {
  expect(isWrite({ method: 'GRPC', path: `/shop.GetThings/${name}` })).toBe(
    writes,
  );
});

it('lets a script write only where the constraints allow writes', () => {
  const script = { path: '/', script: 'browse' };
  expect(listedRequests(listing([script], false), 'web')).toHaveLength(1);
  expect(() => listing([{ ...script, writes: true }], false)).toThrow(
    'must be false, because workloads.allowWrites is off',
  );
});
