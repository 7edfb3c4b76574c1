import { Runner } from '../runners/Runner';
import { conformanceRules } from './conformanceRules';
import { ConformanceRun } from './ConformanceRun';
import { describeRunnerConformance } from './describeRunnerConformance';
import { ConformanceFault, RunnerHarness } from './RunnerHarness';

const SECRET = 'marker-token';
const options = { ownDeadlineSeconds: 2 };

/** The faults in an imagined system, by drill. */
type World = Map<string, { service: string; deadline: string }>;
type Defect = (sound: Runner, world: World) => Partial<Runner>;

function soundRunner(world: World): Runner {
  return {
    name: 'memory',
    whyNot: async () => undefined,
    check: async () => [{ id: 'present', passed: true, message: 'Present.' }],
    prepare: async ({ drillId, target, deadline }) => ({
      state: { drillId, service: target.service.id, deadline },
      manifest: { format: 'text', fileName: 'a', text: 'a', usage: 'a' },
      notes: [],
      manualRemoval: 'Forget it.',
    }),
    async inject(state: any, signal) {
      signal.throwIfAborted();
      world.set(state.drillId, state);
    },
    async observe(state: any, signal) {
      signal.throwIfAborted();
      return world.has(state.drillId)
        ? { status: 'active', affectedReplicas: ['one'], evidence: 'Seen.' }
        : { status: 'absent', affectedReplicas: [], evidence: 'Not seen.' };
    },
    async remove(state: any) {
      world.delete(state.drillId);
    },
    async listLeftovers(signal) {
      signal.throwIfAborted();
      return [...world].map(([drillId, state]) => ({ drillId, state }));
    },
  };
}

function harness(defect: Defect = () => ({})): RunnerHarness {
  const world: World = new Map();
  const faultOn = (id: string): ConformanceFault => ({
    request: {
      fault: { type: 'partition', durationSeconds: 60 },
      target: { service: { id, annotations: {} }, deployment: {} as any },
      replicas: ['one'],
    },
    isFelt: () =>
      [...world.values()].some(
        fault =>
          fault.service === id && Date.parse(fault.deadline) > Date.now(),
      ),
  });
  return {
    createRunner() {
      const sound = soundRunner(world);
      return { ...sound, ...defect(sound, world) };
    },
    faults: [faultOn('cart'), faultOn('ads')],
    snapshot: () => [...world.keys()],
    secrets: [SECRET],
    timeoutMs: 100,
  };
}

async function firstBrokenRule(defect: Defect) {
  const broken = harness(defect);
  const run = new ConformanceRun(broken, await broken.createRunner());
  for (const [name, rule] of Object.entries(conformanceRules(options))) {
    try {
      await rule(run);
    } catch {
      return name;
    }
  }
  return 'none';
}

const withState =
  (extra: object): Defect =>
  sound => ({
    async prepare(request, signal) {
      const plan = await sound.prepare(request, signal);
      return { ...plan, state: { ...plan.state, ...extra } };
    },
  });

describeRunnerConformance('A sound runner', options, () => harness());

describe('the conformance suite', () => {
  it.each<[string, string, Defect]>([
    [
      'injects while it prepares',
      'without changing anything',
      sound => ({
        async prepare(request, signal) {
          const plan = await sound.prepare(request, signal);
          await sound.inject(plan.state, signal);
          return plan;
        },
      }),
    ],
    ['stores its token', 'holds no secret', withState({ token: SECRET })],
    ['stores a Date', 'survives JSON', withState({ at: new Date() })],
    [
      'throws when there is nothing to remove',
      'never injected',
      (_sound, world) => ({
        async remove(state: any) {
          if (!world.delete(state.drillId)) throw new Error('Not found');
        },
      }),
    ],
    [
      'ignores its signal',
      'signal has aborted',
      sound => ({
        inject: state => sound.inject(state, new AbortController().signal),
      }),
    ],
    [
      'claims a fault that has no effect',
      'injects, with proof',
      withState({ service: 'nobody' }),
    ],
    [
      'spreads to other replicas',
      'within the named replicas',
      sound => ({
        observe: async (state, signal) => ({
          ...(await sound.observe(state, signal)),
          affectedReplicas: ['one', 'two'],
        }),
      }),
    ],
    [
      'lists no leftovers',
      'no stored state',
      sound => ({
        listLeftovers: async signal =>
          (await sound.listLeftovers(signal)).slice(0, 0),
      }),
    ],
    [
      "removes everyone's faults",
      'on the same target',
      (_sound, world) => ({ remove: async () => world.clear() }),
    ],
    [
      'removes only what it remembers',
      'in a new instance',
      sound => {
        const mine = new Set();
        return {
          async inject(state, signal) {
            await sound.inject(state, signal);
            mine.add(state.drillId);
          },
          async remove(state, signal) {
            if (mine.has(state.drillId)) await sound.remove(state, signal);
          },
        };
      },
    ],
    [
      'gives leftovers that cannot be removed',
      'the state of its leftover',
      sound => ({
        listLeftovers: async signal =>
          (await sound.listLeftovers(signal)).map(({ drillId }) => ({
            drillId,
            state: {},
          })),
      }),
    ],
    [
      'drops the deadline',
      'by its deadline',
      withState({ deadline: '2999-01-01T00:00:00Z' }),
    ],
  ])('fails a runner that %s', async (_defect, rule, defect) => {
    expect(await firstBrokenRule(defect)).toContain(rule);
  });
});
