import { fitSweep } from '../experiments/fitSweep';
import { whyNarrower } from './whyNarrower';

const edge = ([from, to]: string) => ({ from, to });
const route = (path, ...calls): any => ({
  service: 'a',
  method: 'GET',
  path,
  crosses: calls.map(edge),
});
const EDGES = ['ab', 'bc', 'cd', 'ae'].map(edge);
const EARLIER = [route('/items/1', 'ab', 'bc', 'cd'), route('/pay', 'ae')];
const NOW = [route('/items/2', 'ab', 'bc', 'cf'), route('/pay', 'ae')];
const SCOPE = {
  callers: ['a', 'b'],
  requests: ['/items/2', '/pay', '/own'].map(path => route(path)),
};

function sweep({
  callers = 'ab',
  paths = ['/items/1', '/pay', '/own'],
  tested = callers,
  running = 'abcde',
  store = '',
}): any {
  const experiment: any = {
    target: { service: 'a' },
    fault: { type: 'sweep', callers: [...callers] },
    workload: { requests: paths.map(path => route(path)) },
    blastRadius: {},
  };
  const services: any = [{ id: store, type: 'database' }];
  const topology: any = { services, edges: EDGES, routes: EARLIER };
  const cells = EDGES.map(each => ({
    ...each,
    state: tested.includes(each.from) ? 'held' : 'not-tested',
  }));
  return {
    spec: { experiment, sweep: fitSweep(experiment, topology) },
    sweep: { routes: [{ cells }] },
    workloads: [...running].map(service => ({ service })),
  };
}

it.each([
  [{}, undefined],
  [{ callers: 'abc', paths: ['/items/2', '/pay?x=1', '/own'] }, undefined],
  [{ callers: 'a' }, 'it tested no call of b'],
  [{ tested: 'a' }, 'it tested no call of b'],
  [{ tested: 'a', running: 'a' }, undefined],
  [{ tested: 'a', store: 'c' }, undefined],
  [{ paths: ['/items/1', '/own'] }, 'it left out GET /pay'],
  [{ paths: ['/items/1', '/pay'] }, 'it left out GET /own'],
])('a sweep with %j is narrower because: %s', (changes, why) => {
  expect(whyNarrower(sweep(changes), SCOPE, NOW)).toBe(why);
});
