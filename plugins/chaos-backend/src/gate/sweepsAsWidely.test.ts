import { fitSweep } from '../experiments/fitSweep';
import { sweepsAsWidely } from './sweepsAsWidely';

const route = (path, ...calls) => ({
  service: 'a',
  method: 'GET',
  path,
  count: 1,
  crosses: calls.map(([from, to]) => ({ from, to })),
});
const sweepOf = (callers, paths): any => ({
  target: { service: 'a' },
  fault: { type: 'sweep', callers: [...callers] },
  workload: { requests: paths.map(path => route(path)) },
  blastRadius: {},
});
const EARLIER = [route('/items/1', 'ab', 'bc', 'cd'), route('/pay', 'ae')];
const NOW = [route('/items/2', 'ab', 'bc', 'cf'), route('/pay', 'ae')];

it.each([
  ['the same calls under another id', true, 'ab', ['/items/1', '/pay', '/own']],
  ['more', true, 'abc', ['/items/2', '/pay?x=1', '/own', '/other']],
  ['fewer callers', false, 'a', ['/items/1', '/pay', '/own']],
  ['no route behind a call', false, 'ab', ['/items/1', '/own']],
  ['no route that only a list names', false, 'ab', ['/items/1', '/pay']],
])('a sweep with %s is wide enough: %s', (_, isWide, callers, paths) => {
  const experiment = sweepOf(callers, paths);
  const topology = { services: [], edges: [], routes: EARLIER };
  const ran: any = { experiment, sweep: fitSweep(experiment, topology) };
  const least = sweepOf('ab', ['/items/2', '/pay', '/own']);
  expect(sweepsAsWidely(ran, least, NOW)).toBe(isWide);
});
