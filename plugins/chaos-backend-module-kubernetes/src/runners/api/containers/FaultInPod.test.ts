import { ClusterError } from '../../../cluster';
import { summarise } from '../summarise';
import { faultContainer } from './faultContainer';
import { FaultInPod } from './FaultInPod';

const signal = new AbortController().signal;
const RUNNING = { running: {} };
const KILLED = { terminated: { exitCode: 137, reason: 'OOMKilled' } };

const logOf = (...phases: string[]) =>
  phases
    .map(phase => `${JSON.stringify({ phase, evidence: phase })}\n`)
    .join('');

function setUp(
  states: Record<string, object>,
  log: string,
  { kind = 'network', uid = 'uid' } = {},
) {
  const container = faultContainer(
    'toolbox',
    { spec: { kind } as any, notes: [] },
    { name: 'fault', mode: 'wait', seconds: 1 },
  );
  const pod = {
    metadata: { uid },
    spec: { ephemeralContainers: Object.keys(states).map(name => ({ name })) },
    status: {
      ephemeralContainerStatuses: Object.entries(states).map(
        ([name, state]) => ({ name, state }),
      ),
    },
  };
  const cluster = {
    requestOptional: async () => pod,
    logs: async () => log,
    request: jest.fn(),
    exec: jest.fn(),
  };
  return {
    cluster,
    fault: new FaultInPod(
      cluster as any,
      'shop',
      { name: 'cart-0', uid: 'uid' },
      container,
    ),
  };
}

describe('FaultInPod', () => {
  it.each([
    [
      'a running container that has said nothing',
      { fault: RUNNING },
      '',
      'pending',
    ],
    [
      'a container that was never told to begin',
      { fault: RUNNING },
      logOf('waiting'),
      'absent',
    ],
    [
      'a proof followed by noise',
      { fault: RUNNING },
      `${logOf('active')}a warning\n{"phase":"en`,
      'active',
    ],
    [
      'a proof from a container that has since been killed',
      { fault: KILLED },
      logOf('active'),
      'pending',
    ],
    [
      'a failed clean-up',
      { fault: { terminated: { exitCode: 1 } } },
      logOf('active', 'stuck'),
      'pending',
    ],
    [
      'a cleaner that failed',
      { fault: KILLED, 'fault-clean': KILLED },
      logOf('active'),
      'pending',
    ],
    [
      'a cleaner that succeeded',
      { fault: KILLED, 'fault-clean': { terminated: { exitCode: 0 } } },
      logOf('active'),
      'absent',
    ],
    [
      'a proof of removal ahead of the pod status',
      { fault: RUNNING },
      logOf('active', 'ended'),
      'absent',
    ],
    ['a killed container whose log is empty', { fault: KILLED }, '', 'pending'],
    [
      'an image without the program',
      { fault: { terminated: { exitCode: 1 } } },
      'Error: Cannot find module',
      'absent',
    ],
  ])('reads %s', async (_case, states, log, status) => {
    expect((await setUp(states, log).fault.observe(signal)).status).toBe(
      status,
    );
  });

  it('knows that stress dies with its container', async () => {
    expect(
      (
        await setUp({ fault: KILLED }, logOf('active'), {
          kind: 'memory',
        }).fault.observe(signal)
      ).status,
    ).toBe('absent');
  });

  it('throws when the kubelet has lost the log', async () => {
    const { fault } = setUp(
      { fault: RUNNING },
      'unable to retrieve container logs for containerd://1',
    );
    await expect(fault.observe(signal)).rejects.toThrow('cannot be read');
  });

  it('leaves alone a new pod of the same name', async () => {
    const { fault, cluster } = setUp({ fault: RUNNING }, logOf('active'), {
      uid: 'another',
    });
    await fault.remove(signal);
    expect(cluster.exec).not.toHaveBeenCalled();
  });

  it('reports a stop that did not arrive, unless the fault has ended anyway', async () => {
    const [live, ended] = [
      setUp({ fault: RUNNING }, logOf('active')),
      setUp({ fault: RUNNING }, logOf('ended')),
    ];
    for (const { cluster } of [live, ended])
      cluster.exec.mockRejectedValue(new ClusterError('no exec'));
    await expect(live.fault.remove(signal)).rejects.toThrow('no exec');
    await expect(ended.fault.remove(signal)).resolves.toBeUndefined();
  });

  it('is neither active nor absent while its pods disagree, and quotes the odd one', () => {
    const pods = ['a', 'b', 'c', 'd'].map(pod => ({
      pod,
      status: 'absent' as const,
      evidence: 'Gone.',
      hits: 1,
    }));
    expect(
      summarise([
        ...pods,
        { pod: 'e', status: 'active', evidence: 'Live.', hits: 2 },
      ]),
    ).toEqual({
      status: 'pending',
      affectedReplicas: ['e'],
      evidence: expect.stringMatching(/^e: Live\./),
      hits: 6,
    });
  });
});
