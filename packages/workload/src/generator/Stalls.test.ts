import { Stalls } from './Stalls';

it.each([
  ['was answered during a stall', 2005, 3005, 2000],
  ['began in the stall', 505, 3005, 500],
  ['went on well past it', 2500, 3080, 0],
])(
  'takes our own pause off the latency of a request that %s',
  (_, latencyMs, now, ours) => {
    const stalls = new Stalls(1000);
    stalls.notice(3000);
    expect(stalls.msOf(latencyMs, now)).toBe(ours);
  },
);
