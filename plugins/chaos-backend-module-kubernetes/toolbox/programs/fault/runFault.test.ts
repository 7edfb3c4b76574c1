import { Order } from '../../../src/runners/api/protocol';
import { runFault } from './runFault';

function setUp(
  order: Partial<Order>,
  { started = false, stopped = false } = {},
) {
  const injection = {
    start: jest.fn(async (_endsAt: number) => {}),
    prove: jest.fn(async () => ({ evidence: 'It is there.', hits: 3 })),
    stop: jest.fn(async () => 'It is gone.'),
  };
  const controls = {
    isStarted: () => started,
    isStopped: jest.fn(() => stopped),
    report: jest.fn(),
  };
  const run = async () => {
    const isClean = await runFault(
      {
        name: 'fault',
        mode: 'wait',
        seconds: 600,
        spec: { kind: 'kill' },
        ...order,
      },
      injection,
      controls,
    );
    return { isClean, ...controls.report.mock.lastCall[0] };
  };
  return { injection, controls, run };
}

const inMs = (ms: number) => new Date(Date.now() + ms).toISOString();

describe('runFault', () => {
  it.each([
    ['nobody tells it to', () => setUp({ deadline: inMs(100) })],
    [
      'it was stopped before it was told to',
      () => setUp({}, { started: true, stopped: true }),
    ],
    [
      'its deadline has passed',
      () => setUp({ deadline: inMs(-1) }, { started: true }),
    ],
    [
      'it is only to clean up',
      () => setUp({ mode: 'clean' }, { started: true }),
    ],
  ])('does not begin when %s', async (_case, make) => {
    const { injection, run } = make();
    expect((await run()).isClean).toBe(true);
    expect(injection.start).not.toHaveBeenCalled();
  });

  it("ends after its own time where the node's clock is behind the deadline's", async () => {
    const { injection, run } = setUp(
      { seconds: 0.3, deadline: inMs(3_600_000) },
      { started: true },
    );
    expect(await run()).toMatchObject({ isClean: true, phase: 'ended' });
    expect(injection.start.mock.calls[0][0]).toBeLessThanOrEqual(Date.now());
  });

  it('stops when told to, and keeps its count', async () => {
    const { controls, injection, run } = setUp({ mode: 'start' });
    controls.isStopped.mockImplementation(
      () => injection.prove.mock.calls.length > 0,
    );
    expect(await run()).toEqual({
      isClean: true,
      phase: 'ended',
      evidence: 'It is gone.',
      hits: 3,
    });
  });

  it('undoes a fault that failed half-way, and says when it could not', async () => {
    const { injection, run } = setUp({ mode: 'start' });
    injection.start.mockRejectedValue(new Error('No nft.'));
    expect(await run()).toMatchObject({
      isClean: true,
      phase: 'failed',
      evidence: 'No nft. It is gone.',
    });
    injection.stop.mockRejectedValue(new Error('Still there.'));
    expect(await run()).toMatchObject({ isClean: false, phase: 'stuck' });
  });
});
