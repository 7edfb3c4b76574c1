import { ConfigReader } from '@backstage/config';
import { Clock, MetricsSignalSource, sleep } from '@faultline/connectors';
import { Check } from '@faultline/plugin-chaos-common';
import {
  Environment,
  LoadDriver,
  Runner,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { ConfiguredEnvironment } from '../../environments/ConfiguredEnvironment';
import { DIALECTS, MetricsPages } from './MetricsPages';
import { SIGNAL_WINDOW_MS, World } from './World';

const TICK_MS = 500;
const NEVER = new Promise<never>(() => {});

const passing = (id: string): Check[] => [
  { id, passed: true, message: 'It is fine.' },
];

/** Fails as the mode says. A hung call ignores its signal, as careless code would. */
export async function behave(mode: string, what: string): Promise<void> {
  if (mode === 'throws') throw new Error(`${what} refused the connection`);
  if (mode === 'hangs') await NEVER;
}

function runnerOf(world: World, clock: Clock): Runner {
  return {
    name: 'simulated',
    whyNot: async ({ fault }) =>
      fault.type === 'disk-fill' ? 'There is no disk.' : undefined,
    async check() {
      await behave(world.admission, 'The admission policy');
      return passing('runner-present');
    },
    prepare: async ({ drillId, target, dependency, replicas, deadline }) => ({
      state: {
        drillId,
        deadline,
        callee: (dependency ?? target).service.id,
        ...(target.service.id !== 'checkout' && { replicas }),
      },
      manifest: {
        format: 'text',
        fileName: 'fault.txt',
        text: `fault ${drillId}`,
        usage: 'Apply it.',
      },
      notes: [],
      manualRemoval: `Delete the fault ${drillId}.`,
    }),
    async inject(state) {
      const { drillId, callee, deadline } = state as Record<string, string>;
      const mode = world.injectionOf(callee);
      world.attemptInjection(drillId, callee, deadline);
      await behave(mode, 'The engine');
      const delayMs = { 'lands-late': 2000, slow: 6000 }[mode as string];
      if (mode === 'slow') {
        await sleep(clock, delayMs!);
      } else if (mode === 'lands-late') {
        world.clock.after(delayMs!, () => world.createFault(drillId, callee));
        throw new Error('The connection was reset');
      }
      world.createFault(drillId, callee);
      if (mode === 'lost-reply') await NEVER;
    },
    async observe({ drillId, callee, replicas }) {
      await behave(world.observation, 'The engine');
      if (!world.faults.has(drillId as string))
        return {
          status: 'absent',
          affectedReplicas: [],
          evidence: 'There is no such fault.',
        };
      return world.injectionOf(callee as string) === 'never-active'
        ? {
            status: 'pending',
            affectedReplicas: [],
            evidence: 'The controller has not picked it up.',
          }
        : {
            status: 'active',
            affectedReplicas: (replicas as string[]) ?? world.affectedReplicas,
            evidence: 'The rule is in place.',
            hits: world.hitsOn[callee as string],
          };
    },
    async remove({ drillId }) {
      await behave(world.removal, 'The engine');
      if (world.removal !== 'held')
        world.deleteFault(drillId as string, {
          keepEffect: world.removal === 'effect-stays',
        });
    },
    listLeftovers: async () =>
      [...world.faults].map(drillId => ({ drillId, state: { drillId } })),
  };
}

function loadOf(world: World, clock: Clock): LoadDriver {
  return {
    check: async () => passing('load-reachable'),
    async start({ drillId }) {
      await behave(world.load, 'The load Job');
      world.loads.add(drillId);
      let last = clock.now();
      return {
        takeTicks() {
          const ticks = [];
          for (; last + TICK_MS <= clock.now(); last += TICK_MS)
            ticks.push(world.tick(last + TICK_MS, TICK_MS));
          return world.load === 'dead' ? [] : ticks;
        },
        stop: async () => void world.loads.delete(drillId),
      };
    },
    listDrills: async () => [...world.loads],
    remove: async drillId => void world.loads.delete(drillId),
  };
}

function signalsOf(world: World): SignalSource {
  return {
    windowSeconds: SIGNAL_WINDOW_MS / 1000,
    lagSeconds: 0.5,
    async check() {
      await behave(world.signals, 'Prometheus');
      return passing('signals-fresh');
    },
    watch: ({ services, path }) => ({
      async read() {
        await behave(world.signals, 'Prometheus');
        return {
          services: Object.fromEntries(
            services.map(({ service }) => [
              service.id,
              world.reading(service.id),
            ]),
          ),
          path: world.reading('path', path?.to.service.id),
        };
      },
    }),
  };
}

/** The world as one backend reaches it. */
export function simulatedEnvironment(
  world: World,
  clock: Clock,
  name = 'test',
): ConfiguredEnvironment & { signals: SignalSource } {
  const pages =
    world.dialect && new MetricsPages(world, DIALECTS[world.dialect]);
  const environment: Environment = {
    name,
    type: 'simulated',
    hasNodes: true,
    load: loadOf(world, clock),
    async find(service) {
      await behave(world.cluster, 'The cluster');
      return world.deploymentOf(service.id);
    },
    check: async () => passing('namespace-enabled'),
    async get({ deployment, replica }) {
      await behave(pages ? world.signals : 'hangs', 'The replica');
      return { status: 200, body: pages!.pageOf(deployment.service, replica!) };
    },
  };
  return {
    environment,
    runners: [runnerOf(world, clock)],
    signals: pages
      ? new MetricsSignalSource(new ConfigReader({}), environment, clock)
      : signalsOf(world),
    owners: [],
  };
}
