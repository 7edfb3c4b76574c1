import {
  chaosMeshRunnerProvider,
  litmusRunnerProvider,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { Peer } from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testRequest,
  waitForStatus,
} from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { deleteScratchNamespace, kubectl } from '../support/lab';
import { KERNEL } from './KERNEL';
import { sideBySide } from './sideBySide';
import { MEMORY_LIMIT_MEGABYTES, Victims } from './Victims';

jest.setTimeout(300_000);

const PATIENCE = { timeoutMs: 50_000, intervalMs: 500 };

let victims: Victims;
let store: Required<Peer>;
let storeAddress: string;

type Victim = Required<Peer>;
const says = async (victim: Victim, question: string) =>
  (await victims.ask(victim, question)).answer;
const isMute = async (victim: Victim) => !(await says(victim, 'up'));
const missesStore = async (victim: Victim) =>
  (await says(victim, `connects/${storeAddress}`)) === false;
const resolves = (victim: Victim, id: string) =>
  says(victim, `resolves/${id}.${victims.namespace}.svc.cluster.local`);

interface Trial {
  fault: { type: string; [parameter: string]: unknown };
  onEdge?: boolean;
  isFelt(victim: Victim): Promise<boolean>;
}

const TRIALS: Record<string, Trial> = {
  'pod-kill': {
    fault: { type: 'pod-kill' },
    isFelt: async victim => !(await victims.podOf(victim)),
  },
  'container-kill': {
    fault: { type: 'container-kill' },
    isFelt: async victim =>
      (await victims.podOf(victim)).status.containerStatuses[0].restartCount >
      0,
  },
  'pod-failure': { fault: { type: 'pod-failure' }, isFelt: isMute },
  'cpu-stress': {
    fault: { type: 'cpu-stress', cores: 1, loadPercent: 100 },
    isFelt: async victim => (await says(victim, 'isThrottled')) === true,
  },
  'memory-pressure': {
    fault: { type: 'memory-pressure', percentOfLimit: 50 },
    isFelt: async victim =>
      Number(await says(victim, 'megabytes')) > 0.45 * MEMORY_LIMIT_MEGABYTES,
  },
  'disk-fill': {
    fault: { type: 'disk-fill', megabytes: 50 },
    isFelt: async victim => Number(await says(victim, 'filled')) > 45,
  },
  latency: {
    fault: { type: 'latency', latencyMs: 600 },
    onEdge: true,
    isFelt: missesStore,
  },
  'packet-loss': {
    fault: { type: 'packet-loss', lossPercent: 50 },
    onEdge: true,
    isFelt: missesStore,
  },
  partition: { fault: { type: 'partition' }, isFelt: isMute },
  'partition-of-edge': {
    fault: { type: 'partition' },
    onEdge: true,
    isFelt: missesStore,
  },
  'connection-timeout': {
    fault: { type: 'connection-timeout' },
    isFelt: isMute,
  },
  'dns-failure': {
    fault: { type: 'dns-failure' },
    isFelt: async victim => (await resolves(victim, 'store')) === false,
  },
  'dns-failure-of-edge': {
    fault: { type: 'dns-failure' },
    onEdge: true,
    isFelt: async victim =>
      (await resolves(victim, 'store')) === false &&
      (await resolves(victim, victim.service.id)) === true,
  },
  'http-error': {
    fault: { type: 'http-error', status: 502, percent: 100 },
    isFelt: async victim => (await victims.ask(victim, 'up')).status === 502,
  },
};

function requestFor({ fault, onEdge }: Trial, victim: Victim) {
  return testRequest(victim, fault, onEdge ? { dependency: store } : {});
}

beforeAll(async () => {
  victims = await Victims.create();
  store = await victims.add('store');
  storeAddress = await victims.addressOf(store);
});
afterAll(() => deleteScratchNamespace(victims.namespace));

describe.each([
  {
    provider: chaosMeshRunnerProvider,
    impossible: [
      ...(KERNEL.hasNetem ? [] : ['latency', 'packet-loss']),
      ...(KERNEL.hasBroute ? [] : ['http-error']),
    ],
    conforming: ['partition-of-edge', 'cpu-stress'],
  },
  {
    provider: litmusRunnerProvider,
    impossible: KERNEL.hasNetem
      ? []
      : ['latency', 'packet-loss', 'partition', 'connection-timeout'],
    conforming: ['dns-failure', 'cpu-stress'],
  },
])('the real $provider.name', ({ provider, impossible, conforming }) => {
  async function inject(name: string, trial: Trial) {
    const { signal, namespace } = victims;
    const victim = await victims.add(`${provider.name}-${name}`);
    const pod = victim.deployment.replicas[0].name;
    const runner = victims.runner(provider);
    const request = requestFor(trial, victim);
    const checks = await runner.check(request, signal);
    expect(checks.filter(check => !check.passed)).toEqual([]);
    expect(await trial.isFelt(victim)).toBe(false);
    const { state } = await runner.prepare(request, signal);
    await runner.inject(state, signal);
    const seen = (words: RegExp) =>
      waitFor(
        `${words}`,
        async () => {
          const observation = await runner.observe(state, signal);
          expect(observation.evidence).toMatch(words);
          return observation;
        },
        PATIENCE,
      );
    return {
      victim,
      seen,
      async lands() {
        const { affectedReplicas } = await waitForStatus(
          runner,
          state,
          'active',
          PATIENCE.timeoutMs,
        );
        expect(affectedReplicas).toEqual([pod]);
      },
      deletePod: () => kubectl('delete', 'pod', '-n', namespace, pod),
      // Again and again, as the backend does.
      end: () =>
        waitFor(
          'its end',
          async () => {
            await runner.remove(state, signal);
            expect(await runner.observe(state, signal)).toMatchObject({
              status: 'absent',
            });
            return true;
          },
          PATIENCE,
        ),
    };
  }

  async function landsAndEnds(name: string, trial: Trial) {
    const { victim, lands, end } = await inject(name, trial);
    await lands()
      .then(() => waitFor('its effect', () => trial.isFelt(victim), PATIENCE))
      .finally(end);
    if (name.endsWith('-kill')) return;
    await waitFor(
      'the end of its effect',
      async () => !(await trial.isFelt(victim)) && !(await isMute(victim)),
      PATIENCE,
    );
  }

  describe('on real pods', () => {
    const tests: Record<string, () => Promise<unknown>> = {};
    for (const [name, trial] of Object.entries(TRIALS)) {
      const { type } = trial.fault;
      if (type in provider.faults && !impossible.includes(type))
        tests[`${name} lands and ends`] = () => landsAndEnds(name, trial);
    }
    tests['a fault ends although its pod was deleted'] = async () => {
      const { lands, deletePod, end } = await inject(
        'deleted',
        TRIALS['cpu-stress'],
      );
      await lands().then(deletePod).finally(end);
    };
    if (!KERNEL.hasNetem)
      tests[
        'latency says why it cannot land without netem, and ends with its pod'
      ] = async () => {
        const { seen, deletePod, end } = await inject('slow', TRIALS.latency);
        const { status } = await seen(/unable to set tcs|qdisc/)
          .finally(deletePod)
          .finally(end);
        expect(status).not.toBe('active');
      };
    if (provider.name === 'litmus')
      tests['a fault that is stopped while it starts does not land later'] =
        async () => {
          const trial = TRIALS['cpu-stress'];
          const { victim, seen, end } = await inject('stopped', trial);
          await seen(/Running\. Its ChaosResult/).finally(end);
          expect(await trial.isFelt(victim)).toBe(false);
        };
    sideBySide(tests);
  });

  describeRunnerConformance(
    `Its runner`,
    { ownDeadlineSeconds: 8 },
    async () => {
      const [first, second] = await Promise.all(
        conforming.map(async (name, index) => {
          const victim = await victims.add(`${provider.name}-${index}`);
          return {
            request: requestFor(TRIALS[name], victim),
            isFelt: () => TRIALS[name].isFelt(victim),
          };
        }),
      );
      const kinds = 'networkchaos,stresschaos,chaosengines';
      return {
        createRunner: () => victims.runner(provider),
        faults: [first, second],
        timeoutMs: PATIENCE.timeoutMs,
        snapshot: () =>
          kubectl('get', kinds, '-n', victims.namespace, '-o', 'name'),
      };
    },
  );
});
