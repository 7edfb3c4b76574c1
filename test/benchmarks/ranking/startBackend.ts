import {
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import {
  CatalogService,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { formatIncidentCsv } from '@faultline/connectors';
import chaosPlugin from '@faultline/plugin-chaos-backend';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Organisation } from './generateOrganisation';

/** Answers at once, so that the figures are Faultline's and not the catalog's. */
function standInCatalog({ entities }: Organisation): CatalogService {
  const catalog: Partial<CatalogService> = {
    async *streamEntities({ filter, pageSize = 500 } = {}) {
      if ('spec.type' in filter!) return;
      for (let start = 0; start < entities.length; start += pageSize)
        yield structuredClone(entities.slice(start, start + pageSize));
    },
    queryEntities: async () => ({
      items: [],
      totalItems: entities.length,
      pageInfo: {},
    }),
    getEntitiesByRefs: async () => ({ items: [] }),
  };
  return catalog as CatalogService;
}

/** The real plugin on SQLite in `folder`, with nothing read yet. */
export async function startBackend(
  organisation: Organisation,
  folder: string,
  traces: { type: string; path?: string } = { type: 'generated' },
): Promise<{ url: string; stop(): Promise<void> }> {
  const path = join(folder, 'incidents.csv');
  writeFileSync(path, formatIncidentCsv(organisation.incidents));
  const data = {
    backend: {
      database: { client: 'better-sqlite3', connection: { directory: folder } },
    },
    chaos: {
      administrators: ['user:default/mock'],
      traces: { all: traces },
      incidents: { all: { type: 'csv', path } },
    },
  };
  const backend = await startTestBackend({
    features: [
      chaosPlugin,
      mockServices.rootConfig.factory({ data }),
      mockServices.scheduler.factory({ skipTaskRunOnStartup: true }),
      createServiceFactory({
        service: catalogServiceRef,
        deps: {},
        factory: () => standInCatalog(organisation),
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
                create: () => ({ read: async () => organisation.observed }),
              }),
          }),
      }),
    ],
  });
  return {
    url: `http://127.0.0.1:${backend.server.port()}/api/chaos`,
    stop: () => backend.stop(),
  };
}
