import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoize } from 'lodash';
import { stringify } from 'yaml';
import { Portal } from '../../support/portal';
import { startCollector } from './startCollector';
import { Door, startDoor } from './startDoor';
import { Dialect, Service, startService } from './startService';
import { startStore, Store, StoreKind } from './startStore';
import { startToxiproxy } from './startToxiproxy';

export type Source = 'direct' | StoreKind | 'span-metrics';

export interface LaneSpec {
  /** Of its environment. Its services are `<name>-front` and `<name>-back`. */
  name: string;
  front: Dialect;
  back: Dialect;
  /** `span-metrics` needs `opentelemetry` on both sides. */
  source: Source;
  /** In a store, the services share one job, and differ only by their addresses. */
  sharedJob?: boolean;
}

/** Clients call the door, then front, then Toxiproxy, then back. */
export interface Lane {
  spec: LaneSpec;
  door: Door;
  front: Service;
  back: Service;
  store?: Store;
}

const OWNER = 'platform';
const DEFINITION = stringify({
  openapi: '3.0.3',
  info: { title: 'Front', version: '1' },
  paths: {
    '/suggestions': {
      get: { responses: { 200: { description: 'Products' } } },
    },
  },
});

function catalogOf(lanes: Lane[]): string {
  const entity = (kind: string, name: string, spec: object) =>
    stringify({
      apiVersion: 'backstage.io/v1alpha1',
      kind,
      metadata: { name },
      spec,
    });
  const owned = { lifecycle: 'experimental', owner: OWNER };
  const component = (name: string, spec?: object) =>
    entity('Component', name, { type: 'service', ...owned, ...spec });
  return [
    entity('Group', OWNER, { type: 'team', children: [] }),
    entity('User', 'guest', { memberOf: [OWNER] }),
    ...lanes.flatMap(({ front, back }) => [
      component(front.name, {
        dependsOn: [`component:${back.name}`],
        providesApis: [`${front.name}-api`],
      }),
      entity('API', `${front.name}-api`, {
        type: 'openapi',
        ...owned,
        definition: DEFINITION,
      }),
      component(back.name),
    ]),
  ].join('---\n');
}

function directSignals({ front, back }: Lane): object {
  const apart = [front, back].filter(
    ({ url, metricsUrl }) => !metricsUrl.startsWith(`${url}/`),
  );
  const ports = apart.map(({ name, metricsUrl }) => [
    name,
    Number(new URL(metricsUrl).port),
  ]);
  return {
    type: 'metrics',
    ...(ports.length > 0 && { ports: Object.fromEntries(ports) }),
  };
}

function environmentOf(
  { spec, door, front, back }: Lane,
  signals: object,
  toxiproxyUrl: string,
): object {
  const host = ({ name, url, healthPath }: Service) => ({
    service: name,
    owner: OWNER,
    url,
    readinessPath: healthPath,
  });
  return {
    type: 'hosts',
    services: [
      {
        ...host(front),
        url: door.url,
        replicas: [{ name: `${front.name}-1`, url: front.url }],
      },
      host(back),
    ],
    signals,
    runners: {
      toxiproxy: {
        url: toxiproxyUrl,
        proxies: [{ name: spec.name, from: front.name, to: back.name }],
      },
    },
  };
}

/** Independent pairs of services, each an environment of one real portal that knows only their addresses. */
export class Lanes {
  portal!: Portal;
  all: Lane[] = [];
  private readonly stops: (() => Promise<void>)[] = [];

  static async start(specs: LaneSpec[]): Promise<Lanes> {
    const lanes = new Lanes();
    await lanes.open(specs).catch(async error => {
      await lanes.stop();
      throw error;
    });
    return lanes;
  }

  get(name: string): Lane {
    return this.all.find(({ spec }) => spec.name === name)!;
  }

  async stop(): Promise<void> {
    for (const stop of this.stops.splice(0).reverse()) await stop();
  }

  private async keep<T extends { stop(): Promise<void> }>(
    starting: Promise<T>,
  ): Promise<T> {
    const started = await starting;
    this.stops.push(() => started.stop());
    return started;
  }

  private async open(specs: LaneSpec[]): Promise<void> {
    const folder = await mkdtemp(join(tmpdir(), 'faultline-lanes-'));
    this.stops.push(() => rm(folder, { recursive: true, force: true }));
    const toxiproxy = await this.keep(startToxiproxy());
    const collector = memoize(() => this.keep(startCollector()));

    const startLane = async (spec: LaneSpec): Promise<Lane> => {
      const otlpUrl =
        spec.source === 'span-metrics'
          ? (await collector()).otlpUrl
          : undefined;
      const back = await this.keep(
        startService(spec.back, { name: `${spec.name}-back`, otlpUrl }),
      );
      const front = await this.keep(
        startService(spec.front, {
          name: `${spec.name}-front`,
          dependencyUrl: await toxiproxy.addProxy(spec.name, back.url),
          otlpUrl,
        }),
      );
      return { spec, front, back, door: await this.keep(startDoor(front.url)) };
    };
    // All must have settled before any is stopped, or a late one would be left running.
    const starting = specs.map(startLane);
    await Promise.allSettled(starting);
    this.all = await Promise.all(starting);

    for (const kind of ['prometheus', 'victoria-metrics'] as const) {
      const lanes = this.all.filter(({ spec }) => spec.source === kind);
      if (lanes.length === 0) continue;
      const pages = lanes.flatMap(({ spec, front, back }) =>
        [front, back].map(({ name, metricsUrl }) => ({
          job: spec.sharedJob ? 'services' : name,
          url: metricsUrl,
        })),
      );
      const store = await this.keep(startStore(kind, pages, folder));
      for (const lane of lanes) lane.store = store;
    }

    const environments: Record<string, object> = {};
    for (const lane of this.all) {
      let signals = directSignals(lane);
      if (lane.store) signals = { type: 'prometheus', url: lane.store.url };
      if (lane.spec.source === 'span-metrics')
        signals = { type: 'metrics', url: (await collector()).metricsUrl };
      environments[lane.spec.name] = environmentOf(
        lane,
        signals,
        toxiproxy.url,
      );
    }
    const catalog = join(folder, 'catalog.yaml');
    await writeFile(catalog, catalogOf(this.all));
    this.portal = await this.keep(
      Portal.start({
        config: {
          catalog: { locations: [{ type: 'file', target: catalog }] },
          chaos: {
            // Null takes away what the demonstration sets, which leaves the product's defaults.
            constraints: null,
            traces: null,
            incidents: null,
            drills: null,
            limits: { drillsPerBackend: specs.length },
            environments,
          },
        },
      }),
    );
  }
}
