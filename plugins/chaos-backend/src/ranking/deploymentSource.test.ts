import { deploymentSource } from './deploymentSource';

afterEach(() => jest.useRealTimers());

it('gives the runners a bounded time, and goes on from there at the next read', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  const services = Array.from({ length: 3000 }, (_, at) => ({
    id: `s${at}`,
    entityRef: `component:default/s${at}`,
  }));
  const signals = [];
  let answersLeft;
  const source = deploymentSource(
    {
      topology: async () => ({ services }),
      findDeployments: async ({ id }) => [{ service: id }],
      async unofferedFaults({ id }, _, signal) {
        if (answersLeft-- > 0) return [{ service: id, fault: 'pod-kill' }];
        // Once every worker waits for a runner that hangs, the time runs out.
        if (signals.push(signal) % 8 === 0)
          setImmediate(() => jest.advanceTimersByTime(20_000));
        return new Promise(() => {});
      },
    },
    'every-service',
  );
  const read = stored => {
    answersLeft = 1000;
    return source.read(stored, new AbortController().signal);
  };
  const answered = ({ parts }) => parts.deployed.filter(each => each.unoffered);

  const first = await read({});
  expect(first.parts.deployed).toHaveLength(3000);
  expect(answered(first)).toHaveLength(1000);
  expect(first.warnings).toEqual([expect.stringContaining('2000 services')]);
  expect(answered(await read(first.parts))).toHaveLength(2000);
  expect(signals.map(each => each.aborted)).toEqual(Array(16).fill(true));
});
