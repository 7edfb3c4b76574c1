import {
  BackendFeature,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import { Entity } from '@backstage/catalog-model';
import {
  CatalogService,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { notificationService } from '@backstage/plugin-notifications-node';
import { systemClock } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import createKnex, { Knex } from 'knex';
import { merge } from 'lodash';
import { analysisServiceRef } from '../platform/AnalysisPool';
import { chaosPlugin } from '../plugin';
import { checkAgainstOpenApi } from './checkAgainstOpenApi';
import { checkStoredValues } from './checkStoredValues';
import { directAnalysis } from './directAnalysis';
import { simulatedModule } from './simulation/simulatedModule';
import { EDGES } from './simulation/specOf';
import { World } from './simulation/World';

export function entity(
  kind: string,
  name: string,
  relations: Record<string, string[]>,
  spec: Entity['spec'] = {},
): Entity {
  const related = Object.entries(relations).flatMap(([type, refs]) =>
    refs.map(targetRef => ({ type, targetRef })),
  );
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind,
    metadata: { name, namespace: 'default' },
    spec,
    relations: related,
  };
}

const WEB_API = 'paths: { /pay: { get: {} }, /healthz: { get: {} } }';

/** Ann is in team-a, Cy in its child group, Root in platform and Bob in none of them. Nobody owns `stray`. */
export const ENTITIES = [
  ...['web', 'checkout', 'payment', 'stock'].map(name =>
    entity('Component', name, {
      ownedBy: ['group:default/team-a'],
      dependsOn: EDGES.filter(([from]) => from === name).map(
        ([, to]) => `component:default/${to}`,
      ),
      providesApi: name === 'web' ? ['api:default/web'] : [],
    }),
  ),
  entity('API', 'web', {}, { type: 'openapi', definition: WEB_API }),
  entity('Component', 'stray', {}),
  entity('Group', 'squad', { childOf: ['group:default/team-a'] }),
  ...Object.entries({
    ann: 'team-a',
    cy: 'squad',
    root: 'platform',
    bob: 'team-b',
  }).map(([name, group]) =>
    entity('User', name, { memberOf: [`group:default/${group}`] }),
  ),
];

const QUICK = {
  administrators: ['platform'],
  environments: { test: { type: 'simulated', signals: { type: 'simulated' } } },
  drills: {
    sampleSeconds: 0.25,
    baseline: { seconds: 1 },
    removalSeconds: 0.5,
    recovery: { holdSeconds: 0.5 },
  },
};

export interface ChaosBackend {
  world: World;
  audited: {
    eventId: string;
    meta?: object;
    outcome?: 'success' | 'failure';
  }[];
  notified: object[];
  logged: unknown[];
  /** As a user, or as the service principal `external:NAME`. A body makes it a POST. */
  send(
    caller: string,
    path: string,
    body?: object | string,
    headers?: object,
    method?: string,
  ): Promise<{ status: number; text: string; body: any }>;
  until(
    id: string,
    condition?: (report: DrillReport) => unknown,
  ): Promise<DrillReport>;
  stop(): Promise<void>;
}

/** The real plugin over HTTP, with a module that registers the simulated world as a stranger's would. */
export async function startChaosBackend(
  options: {
    chaos?: object | null;
    /** The configuration beside `chaos`. */
    config?: object;
    world?: World;
    knex?: Knex;
    catalog?: CatalogService;
    services?: BackendFeature[];
    /** Uses the real analysis pool, each of whose threads takes a second to start. */
    threads?: boolean;
  } = {},
): Promise<ChaosBackend> {
  const { world = new World(systemClock) } = options;
  // The test backend's own database is never closed, which keeps Jest from exiting.
  const knex =
    options.knex ??
    createKnex({
      client: 'better-sqlite3',
      connection: ':memory:',
      useNullAsDefault: true,
    });
  const [audited, notified, logged]: [
    ChaosBackend['audited'],
    object[],
    unknown[],
  ] = [[], [], []];
  const log = (...entry: unknown[]): void => void logged.push(entry);
  const logger = mockServices.logger.mock({
    error: log,
    warn: log,
    info: log,
    debug: log,
    child: () => logger,
  }) as ReturnType<typeof mockServices.logger.mock>;
  const backend = await startTestBackend({
    features: [
      chaosPlugin,
      simulatedModule(world),
      mockServices.rootConfig.factory({
        data:
          options.chaos === null
            ? {}
            : { ...options.config, chaos: merge({}, QUICK, options.chaos) },
      }),
      createServiceFactory({
        service: catalogServiceRef,
        deps: {},
        factory: () =>
          options.catalog ?? catalogServiceMock({ entities: ENTITIES }),
      }),
      ...(options.threads
        ? []
        : [
            createServiceFactory({
              service: analysisServiceRef,
              deps: {},
              factory: () => directAnalysis,
            }),
          ]),
      logger.factory,
      mockServices.auditor.mock({
        async createEvent({ eventId, meta }) {
          const event: ChaosBackend['audited'][number] = { eventId, meta };
          audited.push(event);
          return {
            success: async () => void (event.outcome = 'success'),
            fail: async () => void (event.outcome = 'failure'),
          };
        },
      }).factory,
      createServiceFactory({
        service: notificationService,
        deps: {},
        factory: () => ({ send: async sent => void notified.push(sent) }),
      }),
      mockServices.database.factory({ knex }),
      ...(options.services ?? []),
    ],
  });

  const send: ChaosBackend['send'] = async (
    caller,
    path,
    body,
    headers,
    method = body ? 'POST' : 'GET',
  ) => {
    const authorization = caller.startsWith('external:')
      ? mockCredentials.service.header({
          onBehalfOf: mockCredentials.service(caller),
          targetPluginId: 'chaos',
        })
      : mockCredentials.user.header(`user:default/${caller}`);
    const reply = await fetch(
      `http://127.0.0.1:${backend.server.port()}/api/chaos${path}`,
      {
        method,
        headers: {
          authorization,
          'content-type': 'application/json',
          ...headers,
        },
        body: typeof body === 'object' ? JSON.stringify(body) : body,
      },
    );
    const text = await reply.text();
    const answer = {
      status: reply.status,
      text,
      body: reply.headers.get('content-type')?.includes('json')
        ? JSON.parse(text)
        : undefined,
    };
    checkAgainstOpenApi({ method, path, body }, answer);
    return answer;
  };
  const until: ChaosBackend['until'] = (
    id,
    condition = report => report.stage === 'done',
  ) =>
    waitFor(`drill ${id}`, async () => {
      const { body } = await send('root', `/drills/${id}`);
      return !!condition(body) && body;
    });
  return {
    world,
    audited,
    notified,
    logged,
    send,
    until,
    async stop() {
      await backend.stop();
      try {
        await checkStoredValues(knex);
      } finally {
        if (!options.knex) await knex.destroy();
      }
    },
  };
}
