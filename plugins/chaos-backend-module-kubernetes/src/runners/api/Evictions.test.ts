import { ClusterError } from '../../cluster';
import { Evictions } from './Evictions';
import { EvictionState } from './FaultState';

const signal = new AbortController().signal;

function readyPod(name: string) {
  return {
    metadata: { name, uid: name },
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

/** A workload of `victim` and `bystander`, whose evicted pods are replaced at once. */
function setUp(overrides: Partial<EvictionState> = {}) {
  let pods = [readyPod('bystander'), readyPod('victim')];
  const evicted: string[] = [];
  const request = jest.fn(async ({ body }) => {
    evicted.push(body.metadata.name);
    pods = [
      ...pods.filter(pod => pod.metadata.name !== body.metadata.name),
      readyPod(`replacement-${evicted.length}`),
    ];
  });
  const requestOptional = async ({ path }: { path: string }) =>
    pods.find(pod => path.endsWith(`/${pod.metadata.name}`));
  const evictions = new Evictions({
    cluster: { request, requestOptional },
    podsOf: async () => pods,
  } as any);
  const state: EvictionState = {
    method: 'eviction',
    drillId: 'drill',
    workload: { namespace: 'shop' } as any,
    pods: [{ name: 'victim', uid: 'victim' }],
    bystanders: ['bystander'],
    times: 3,
    intervalSeconds: 10,
    deadline: new Date(Date.now() + 100_000).toISOString(),
    ...overrides,
  };
  const sustainFor = async (seconds: number) => {
    for (let tick = 0; tick < seconds; tick++) {
      jest.advanceTimersByTime(1000);
      await evictions.sustain(state, signal);
    }
  };
  return { evictions, state, evicted, request, sustainFor };
}

describe('Evictions', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('kills replacements at the interval, as often as asked, and never a bystander', async () => {
    const { evictions, state, evicted, sustainFor } = setUp();
    await evictions.inject(state, signal);
    await sustainFor(9);
    expect(evicted).toEqual(['victim']);
    await sustainFor(60);
    expect(evicted).toEqual(['victim', 'replacement-1', 'replacement-2']);
    expect(await evictions.observe(state, signal)).toMatchObject({
      status: 'active',
      affectedReplicas: ['replacement-2'],
    });
  });

  it('kills no more after the removal', async () => {
    const { evictions, state, evicted, sustainFor } = setUp();
    await evictions.inject(state, signal);
    evictions.remove(state);
    await sustainFor(60);
    expect(evicted).toEqual(['victim']);
    expect((await evictions.observe(state, signal)).status).toBe('absent');
  });

  it('kills no more after the deadline', async () => {
    const { evictions, state, evicted, sustainFor } = setUp({
      deadline: new Date(Date.now() + 15_000).toISOString(),
    });
    await evictions.inject(state, signal);
    await sustainFor(60);
    expect(evicted).toHaveLength(2);
  });

  it('tries again when the budget says not yet', async () => {
    const { evictions, state, evicted, request, sustainFor } = setUp({
      times: 2,
    });
    await evictions.inject(state, signal);
    request.mockRejectedValueOnce(new ClusterError('budget', 429));
    await sustainFor(11);
    expect(evicted).toEqual(['victim', 'replacement-1']);
  });

  it('keeps to the interval after a lost reply', async () => {
    const { evictions, state, evicted, request, sustainFor } = setUp();
    await evictions.inject(state, signal);
    const evict = request.getMockImplementation()!;
    request.mockImplementationOnce(async call => {
      await evict(call);
      throw new ClusterError('no reply');
    });
    await expect(sustainFor(10)).rejects.toThrow('no reply');
    await sustainFor(9);
    expect(evicted).toHaveLength(2);
  });

  it('does not take an accepted eviction for a dead pod', async () => {
    const { evictions, state, request } = setUp();
    request.mockResolvedValueOnce();
    await evictions.inject(state, signal);
    expect((await evictions.observe(state, signal)).status).toBe('pending');
  });
});
