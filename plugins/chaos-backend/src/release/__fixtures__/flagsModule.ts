// A stranger's module, written from the docs and contracts of release 0.1.0. It stands for code that
// we cannot change: if it stops compiling or running, mend the product.
import {
  BackendFeature,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { Check, LoadTick, Reading } from '@faultline/plugin-chaos-common';
import {
  chaosExtensionPoint,
  drillIdIn,
  Environment,
  faultName,
  LoadDriver,
  Runner,
  SignalSource,
} from '@faultline/plugin-chaos-node';

const RPS = 200;
const TICK_MS = 250;
const LATENCY_MS = 20;

/** A system whose faults are feature flags. */
export class FlagServer {
  /** By name, the replicas that each affects. */
  readonly flags = new Map<string, string[]>();
  /** The flags that cannot be cleared. */
  readonly stuck = new Set<string>();
  /** The share of users' requests that fail while a flag is set. */
  harm = 0;
  timesSet = 0;

  get errorRate(): number {
    return this.flags.size > this.stuck.size ? this.harm : 0;
  }
}

const fine = (id: string): Check[] => [
  { id, passed: true, message: 'It answers.' },
];

function runnerOf(server: FlagServer): Runner {
  return {
    name: 'flags',
    whyNot: async () => undefined,
    check: async () => fine('runner-present'),
    prepare: async ({ drillId, replicas }) => ({
      state: { flag: faultName(drillId), replicas },
      manifest: {
        format: 'text',
        fileName: 'flag.txt',
        text: faultName(drillId),
        usage: 'Set this flag.',
      },
      notes: [],
      manualRemoval: `Clear the flag ${faultName(drillId)}.`,
    }),
    async inject({ flag, replicas }) {
      server.timesSet += 1;
      server.flags.set(flag as string, replicas as string[]);
    },
    async observe({ flag }) {
      const replicas = server.flags.get(flag as string);
      return {
        status: replicas ? 'active' : 'absent',
        affectedReplicas: replicas ?? [],
        evidence: `The flag is ${replicas ? 'set' : 'clear'}.`,
      };
    },
    async remove({ flag }) {
      if (!server.stuck.has(flag as string))
        server.flags.delete(flag as string);
    },
    listLeftovers: async () =>
      [...server.flags.keys()].flatMap(flag => {
        const drillId = drillIdIn(flag);
        return drillId ? [{ drillId, state: { flag } }] : [];
      }),
  };
}

function signalsOf(server: FlagServer): SignalSource {
  const reading = (errorRate: number): Reading => ({
    requestRate: RPS,
    errorRate,
    p95Ms: LATENCY_MS,
    p99Ms: LATENCY_MS,
    ageSeconds: 0,
  });
  return {
    windowSeconds: 0.5,
    lagSeconds: 0.25,
    check: async () => fine('signals-fresh'),
    watch: ({ services }) => ({
      read: async () => ({
        services: Object.fromEntries(
          services.map(({ service: { id } }) => [
            id,
            reading(['web', 'checkout'].includes(id) ? server.errorRate : 0),
          ]),
        ),
        path: reading(server.flags.size > server.stuck.size ? 1 : 0),
      }),
    }),
  };
}

function loadOf(server: FlagServer): LoadDriver {
  const tickAt = (at: number): LoadTick => {
    const sent = (RPS * TICK_MS) / 1000;
    const failed = Math.round(sent * server.errorRate);
    return {
      at,
      durationMs: TICK_MS,
      sent,
      succeeded: sent - failed,
      failed,
      latenciesMs: Array(sent).fill(LATENCY_MS),
      failures: failed ? { 'HTTP 503': failed } : {},
    };
  };
  return {
    check: async () => fine('load-reachable'),
    async start() {
      let last = Date.now();
      return {
        takeTicks() {
          const ticks: LoadTick[] = [];
          for (; last + TICK_MS <= Date.now(); last += TICK_MS)
            ticks.push(tickAt(last + TICK_MS));
          return ticks;
        },
        stop: async () => {},
      };
    },
    listDrills: async () => [],
    remove: async () => {},
  };
}

function environmentOf(name: string, server: FlagServer): Environment {
  return {
    name,
    type: 'flags',
    load: loadOf(server),
    find: async ({ id }) => ({
      service: id,
      namespace: 'shop',
      kind: 'Deployment',
      name: id,
      owner: 'team-a',
      revision: 'v1',
      desiredReplicas: id === 'stock' ? 1 : 2,
      replicas: (id === 'stock' ? [0] : [0, 1]).map(index => ({
        name: `${id}-${index}`,
        ready: true,
        restarts: 0,
      })),
      rolloutInProgress: false,
      hosts: [id],
      traits: {},
    }),
    check: async () => fine('not-production'),
    get: async () => ({ status: 404, body: '' }),
    logs: async ({ deployment, start }) => [
      { at: start.getTime() + 1, text: `INFO ${deployment.name} is serving` },
    ],
  };
}

export function flagsModule(server: FlagServer): BackendFeature {
  return createBackendModule({
    pluginId: 'chaos',
    moduleId: 'flags',
    register(registration) {
      registration.registerInit({
        deps: { chaos: chaosExtensionPoint },
        async init({ chaos }) {
          chaos.addEnvironmentProvider({
            type: 'flags',
            create: ({ name }) => environmentOf(name, server),
          });
          chaos.addSignalSourceProvider({
            type: 'flags',
            create: () => signalsOf(server),
          });
          chaos.addRunnerProvider({
            name: 'flags',
            priority: 0,
            faults: {
              latency: { on: 'service', verified: 'contract', how: 'a flag' },
            },
            create: ({ config }) => config && runnerOf(server),
          });
        },
      });
    },
  });
}

/** The `chaos` configuration that puts the module to use. */
export const FLAGS_CONFIG = {
  environments: {
    test: {
      type: 'flags',
      signals: { type: 'flags' },
      runner: 'flags',
      runners: { flags: { url: 'http://127.0.0.1:1' } },
    },
  },
};
