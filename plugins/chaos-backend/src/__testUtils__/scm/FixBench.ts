import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { systemClock } from '@faultline/connectors';
import { FindingUpdate } from '@faultline/core';
import { Finding, Fix, Observation } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import createKnex, { Knex } from 'knex';
import { cloneDeep } from 'lodash';
import { idOf } from '../../findings/FindingRow';
import { FindingStore } from '../../findings/FindingStore';
import { World } from '../simulation/World';
import {
  ChaosBackend,
  ENTITIES,
  startChaosBackend,
} from '../startChaosBackend';

export const MANIFEST = `# Checkout
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 1 # für now
`;
export const FIXED = MANIFEST.replace('replicas: 1', 'replicas: 2');
export const REPLICAS: Fix = {
  type: 'replicas',
  workload: {
    kind: 'Deployment',
    name: 'checkout',
    namespace: 'shop',
    environment: 'test',
  },
  replicas: 2,
};

type Task = (signal: AbortSignal) => Promise<void>;

/** Backends on one database whose tasks run only when asked, and whose findings are planted. */
export class FixBench {
  readonly entities = cloneDeep(ENTITIES);
  readonly world = new World(systemClock);
  readonly backends: ChaosBackend[] = [];
  private readonly followers: Task[] = [];
  readonly knex: Knex;

  constructor(private readonly sharedKnex?: Knex) {
    this.knex =
      sharedKnex ??
      createKnex({
        client: 'better-sqlite3',
        connection: ':memory:',
        useNullAsDefault: true,
      });
  }

  async addBackend(integrations: object, chaos?: object): Promise<void> {
    const tasks = new Map<string, Task>();
    const current = () => catalogServiceMock({ entities: this.entities });
    const backend = await startChaosBackend({
      knex: this.knex,
      world: this.world,
      chaos,
      config: {
        integrations,
        app: { baseUrl: 'https://portal.invalid' },
        backend: { baseUrl: 'https://api.portal.invalid' },
      },
      catalog: new Proxy(current(), {
        get: (_, name) => (current() as any)[name]?.bind(current()),
      }),
      services: [
        mockServices.scheduler.mock({
          triggerTask: async () => {},
          scheduleTask: async ({ id, fn }) => void tasks.set(id, fn as Task),
        }).factory,
      ],
    });
    this.backends.push(backend);
    this.followers.push(tasks.get('chaos-fixes')!);
    await this.readCatalog();
  }

  async readCatalog(): Promise<void> {
    for (const backend of this.backends) {
      await backend.send('root', '/topology/refresh', {});
      await waitFor(
        'the topology',
        async () => (await backend.send('root', '/ranking')).body.total === 5,
      );
    }
  }

  async stop(): Promise<void> {
    for (const backend of this.backends) await backend.stop();
    if (!this.sharedKnex) await this.knex.destroy();
  }

  /** Forgets every finding and request. */
  async reset(): Promise<void> {
    for (const table of ['finding_fixes', 'fix_requests', 'findings'])
      await this.knex(table).delete();
  }

  /** As if the catalog had read it from `location`. */
  locate(name: string, location: string, annotations: object = {}): void {
    this.entity(name).metadata.annotations = {
      'backstage.io/managed-by-location': `url:${location}catalog-info.yaml`,
      'backstage.io/source-location': `url:${location}`,
      ...annotations,
    };
  }

  entity(name: string): (typeof ENTITIES)[number] {
    return this.entities.find(({ metadata }) => metadata.name === name)!;
  }

  /** Plants a finding of checkout, and gives its id. */
  async plant(
    observed: Partial<Observation> = { fix: REPLICAS },
    about: Partial<FindingUpdate['key']> = {},
  ): Promise<string> {
    const key = {
      kind: 'one-replica' as const,
      service: 'checkout',
      environment: 'test',
      ...about,
    };
    const words = { title: 'It is weak', evidence: [], remedy: [] };
    const at = new Date().toISOString();
    await new FindingStore(this.knex, systemClock).saveChecks(
      [{ key, at, observed: { ...words, ...observed } }],
      {
        entityRef: 'component:default/checkout',
        owner: 'group:default/team-a',
      },
    );
    return idOf(key);
  }

  async finding(id: string, reader = 'ann'): Promise<Finding> {
    const { body } = await this.backends[0].send(reader, '/findings');
    return body.items.find((each: Finding) => each.id === id);
  }

  async preview(id: string, caller = 'ann'): Promise<any> {
    const path = `/findings/${id}/fix-previews`;
    return (await this.backends[0].send(caller, path, {})).body;
  }

  /** Opens what a preview shows now, unless `asked` has a digest. */
  async open(
    id: string,
    asked: { digest?: string; rerun?: boolean } = {},
    backend = this.backends[0],
  ): Promise<any> {
    const digest = asked.digest ?? (await this.preview(id)).digest;
    const body = { ...asked, digest };
    return (await backend.send('ann', `/findings/${id}/fix`, body)).body;
  }

  /** One round on every backend at once, as if all waits and claims had run out. */
  async follow(): Promise<void> {
    await this.knex('fix_requests')
      .whereNotNull('next_check_at')
      .update({ next_check_at: new Date(0).toISOString() });
    const { signal } = new AbortController();
    await Promise.all(this.followers.map(follow => follow(signal)));
  }
}
