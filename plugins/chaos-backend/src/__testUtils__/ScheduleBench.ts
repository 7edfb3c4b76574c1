import { SchedulerServiceTaskFunction } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { metricsServiceMock } from '@backstage/backend-test-utils/alpha';
import { Entity } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { EventParams } from '@backstage/plugin-events-node';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { systemClock } from '@faultline/connectors';
import { Firing, Schedule } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Knex } from 'knex';
import { experimentWith } from './simulation/specOf';
import { World } from './simulation/World';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from './startChaosBackend';

const TEAMS = [
  ...['team-a', 'team-b', 'team-c'].map(name => entity('Group', name, {})),
  entity('Component', 'payment', { ownedBy: ['group:default/team-b'] }),
];

/** Two backends on one database, whose date, catalog and rounds of firing a test controls. Payment is team-b's. */
export class ScheduleBench {
  readonly world = new World(systemClock);
  readonly replicas: ChaosBackend[] = [];
  readonly published: EventParams[] = [];
  readonly counted: object[] = [];
  denied: string[] = [];
  isCatalogDown = false;
  private catalog!: CatalogService;
  private readonly rounds: SchedulerServiceTaskFunction[] = [];
  private offset = 0;

  constructor(readonly knex: Knex) {}

  async start(): Promise<void> {
    jest
      .spyOn(systemClock, 'now')
      .mockImplementation(() => Date.now() + this.offset);
    this.changeCatalog();
    await this.addReplica();
    await this.addReplica();
    await waitFor(
      'the topology',
      async () => (await this.send('ann', '/ranking')).body.total === 5,
    );
  }

  async stop(): Promise<void> {
    for (const replica of this.replicas) await replica.stop();
    jest.mocked(systemClock.now).mockRestore();
  }

  async reset(): Promise<void> {
    this.changeCatalog();
    [this.denied, this.isCatalogDown] = [[], false];
    await this.send('root', '/stop-all', {});
    await waitFor(
      'no drills',
      async () =>
        (await this.send('root', '/drills?active=true')).body.total === 0,
    );
    await this.send('root', '/stop-all/lift', {});
    for (const table of ['schedule_firings', 'schedules', 'blackouts'])
      await this.knex(table).delete();
    for (const { audited, notified } of this.replicas)
      audited.length = notified.length = 0;
  }

  readonly send: ChaosBackend['send'] = (...request) =>
    this.replicas[0].send(...request);

  /** The usual catalog, with these entities in place of their namesakes. */
  changeCatalog(...changed: Entity[]): void {
    const byName = new Map(
      [...ENTITIES, ...TEAMS, ...changed].map(each => [
        `${each.kind}:${each.metadata.name}`,
        each,
      ]),
    );
    this.catalog = catalogServiceMock({ entities: [...byName.values()] });
  }

  setTime(time: string): void {
    this.offset = Date.parse(time) - Date.now();
  }

  /** Both backends do a round at once. */
  async tend(time?: string): Promise<void> {
    if (time) this.setTime(time);
    await Promise.all(
      this.rounds.map(round => round(new AbortController().signal)),
    );
  }

  /** Checkout cut off from payment, daily at 10:00 UTC, unless changed. */
  definition(changes: object = {}): object {
    return {
      name: 'Daily',
      owner: 'team-a',
      runs: {
        kind: 'experiment',
        experiment: experimentWith({ fault: { durationSeconds: 1 } }),
      },
      recurrence: { kind: 'cron', expression: '0 10 * * *' },
      timeZone: 'UTC',
      ...changes,
    };
  }

  async create(changes?: object, caller = 'ann'): Promise<Schedule> {
    const { status, body, text } = await this.send(
      caller,
      '/schedules',
      this.definition(changes),
    );
    if (status !== 201) throw new Error(text);
    return body;
  }

  /** Oldest first. */
  async firings({ id }: Schedule): Promise<Firing[]> {
    return (
      await this.send('bob', `/schedules/${id}/firings`)
    ).body.items.reverse();
  }

  async read({ id }: Schedule): Promise<Schedule> {
    return (await this.send('ann', `/schedules/${id}`)).body;
  }

  private async addReplica(): Promise<void> {
    const decide = async (
      queries: { permission: { name: string } }[],
    ): Promise<{ result: AuthorizeResult.ALLOW | AuthorizeResult.DENY }[]> =>
      queries.map(({ permission }) => ({
        result: this.denied.includes(permission.name)
          ? AuthorizeResult.DENY
          : AuthorizeResult.ALLOW,
      }));
    const catalog = new Proxy({} as CatalogService, {
      get: (_, method: keyof CatalogService) =>
        this.catalog[method] &&
        ((...args: unknown[]) =>
          this.isCatalogDown
            ? Promise.reject(new Error('The catalog is down.'))
            : Reflect.apply(this.catalog[method], this.catalog, args)),
    });
    const services = [
      mockServices.permissions.mock({
        authorize: decide,
        authorizeConditional: decide,
      }),
      mockServices.events.mock({
        publish: async event => void this.published.push(event),
      }),
      mockServices.scheduler.mock({
        scheduleTask: async ({ id, fn }) =>
          void (id === 'chaos-schedules' && this.rounds.push(fn)),
        triggerTask: async () => {},
      }),
      metricsServiceMock.mock({
        createCounter: name => ({
          add: (_, attributes) =>
            void this.counted.push({ name, ...attributes }),
        }),
      }),
    ].map(({ factory }) => factory);
    const chaos = {
      schedules: { pauseAfterFailures: 2 },
      limits: { queuedDrills: 3 },
    };
    this.replicas.push(
      await startChaosBackend({
        knex: this.knex,
        world: this.world,
        catalog,
        services,
        chaos,
      }),
    );
  }
}
