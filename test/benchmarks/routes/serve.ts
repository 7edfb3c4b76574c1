// The real plugin on SQLite, in a process of its own. It sends its address to its parent.
import {
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { stringifyEntityRef } from '@backstage/catalog-model';
import {
  CatalogService,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { formatIncidentCsv } from '@faultline/connectors';
import chaosPlugin from '@faultline/plugin-chaos-backend';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- its faults and load exist only in memory
import {
  FLAGS_CONFIG,
  FlagServer,
  flagsModule,
} from '../../../plugins/chaos-backend/src/release/__fixtures__/flagsModule';
import { organisationOf, TEAM } from './organisation';

const [folder, size] = process.argv.slice(2);
const { entities, observed, incidents } = organisationOf(Number(size));
const byRef = new Map(
  [...entities, TEAM].map(each => [stringifyEntityRef(each), each]),
);

/** Answers at once, so that the figures are Faultline's and not the catalog's. */
const catalog: Partial<CatalogService> = {
  async *streamEntities({ filter, pageSize = 500 } = {}) {
    if ('spec.type' in filter!) return;
    for (let start = 0; start < entities.length; start += pageSize)
      yield entities.slice(start, start + pageSize);
  },
  queryEntities: async () => ({
    items: [],
    totalItems: entities.length,
    pageInfo: {},
  }),
  getEntityByRef: async ref => byRef.get(`${ref}`),
  getEntitiesByRefs: async ({ entityRefs }) => ({
    items: entityRefs.map(ref => byRef.get(ref)),
  }),
};

async function main(): Promise<void> {
  const path = join(folder, 'incidents.csv');
  writeFileSync(path, formatIncidentCsv(incidents));
  const data = {
    backend: {
      database: { client: 'better-sqlite3', connection: { directory: folder } },
    },
    chaos: {
      ...FLAGS_CONFIG,
      administrators: ['user:default/mock'],
      traces: { all: { type: 'generated' } },
      incidents: { all: { type: 'csv', path } },
      drills: {
        sampleSeconds: 0.25,
        baseline: { seconds: 1 },
        recovery: { holdSeconds: 0.5 },
      },
    },
  };
  const backend = await startTestBackend({
    features: [
      chaosPlugin,
      flagsModule(Object.assign(new FlagServer(), { harm: 0.3 })),
      mockServices.rootConfig.factory({ data }),
      mockServices.scheduler.factory({ skipTaskRunOnStartup: true }),
      createServiceFactory({
        service: catalogServiceRef,
        deps: {},
        factory: () => catalog as CatalogService,
      }),
      createBackendModule({
        pluginId: 'chaos',
        moduleId: 'generated',
        register: env =>
          env.registerInit({
            deps: { chaos: chaosExtensionPoint },
            init: async ({ chaos }) =>
              chaos.addTraceSourceProvider({
                type: 'generated',
                create: () => ({ read: async () => observed }),
              }),
          }),
      }),
    ],
  });
  process.send!(`http://127.0.0.1:${backend.server.port()}/api/chaos`);
}

process.on('disconnect', () => process.exit());
main();
