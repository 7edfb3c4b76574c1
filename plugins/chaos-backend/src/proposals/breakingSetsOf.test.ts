import { queuedDrill } from '../__testUtils__/drillWith';
import { breakingSetsOf } from './breakingSetsOf';

it("gives each breaking set its route's request, or its whole journey", () => {
  const requests = [
    { path: '/' },
    { path: '/cart', journey: 'buy' },
    { path: '/pay', journey: 'buy' },
  ];
  const calls = ['cache', 'db'].map(to => ({ from: 'web', to }));
  const drill = queuedDrill({
    spec: {
      experiment: { workload: { requests } },
      sweep: { routes: requests.map(({ path }) => ({ name: `GET ${path}` })) },
    },
    sweep: {
      routes: ['GET /pay', 'GET /'].map(name => ({
        name,
        breakingSets: [calls],
      })),
    },
  });
  expect(breakingSetsOf(drill)).toEqual([
    { route: 'GET /pay', calls, requests: requests.slice(1) },
    { route: 'GET /', calls, requests: [requests[0]] },
  ]);
});
