import { mockErrorHandler, mockServices } from '@backstage/backend-test-utils';
import { Entity } from '@backstage/catalog-model';
import { ConfigReader } from '@backstage/config';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { JsonObject } from '@backstage/types';
import express from 'express';
import { Knex } from 'knex';
import request from 'supertest';
import { createRouter, RouterAccess } from '../api/createRouter';
import { Handlers } from '../api/Handlers';
import {
  createRankingFeature,
  RankingFeature,
  RankingFeatureOptions,
} from '../ranking/createRankingFeature';
import { directAnalysis } from './directAnalysis';

export function component(name: string, spec: JsonObject = {}): Entity {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name },
    spec: { type: 'service', owner: 'team-a', ...spec },
  };
}

export interface StartedRanking extends RankingFeature {
  http: request.Agent;
  /** The body of a GET that must succeed. */
  get(path: string): Promise<JsonObject>;
}

/** The ranking behind HTTP, open to all, with a scheduler that runs nothing by itself. */
export async function startRanking(
  knex: Knex,
  {
    entities = [],
    chaos,
    access = {
      callerOf: jest.fn(),
      requireRead: jest.fn(),
      asAdministrator: jest.fn((_caller, _eventId, _meta, action) => action()),
    },
    ...options
  }: Partial<RankingFeatureOptions> & {
    /** Read anew on each call, so that a test can change the catalog. */
    entities?: Entity[];
    chaos?: JsonObject;
    access?: RouterAccess;
  } = {},
): Promise<StartedRanking> {
  const now = () => catalogServiceMock({ entities });
  const feature = await createRankingFeature({
    knex,
    analysis: directAnalysis,
    config: new ConfigReader(chaos ? { chaos } : {}),
    logger: mockServices.logger.mock(),
    scheduler: mockServices.scheduler.mock({ triggerTask: async () => {} }),
    auth: mockServices.auth(),
    catalog: catalogServiceMock.mock({
      getEntityByRef: (...args) => now().getEntityByRef(...args),
      queryEntities: (...args) => now().queryEntities(...args),
      streamEntities: (...args) => now().streamEntities(...args),
    }),
    traceSourceProviders: [],
    incidentSourceProviders: [],
    findDeployments: async () => [],
    unofferedFaults: async () => [],
    evidence: async () => [],
    drillWindows: async () => [],
    liveDrills: async () => [],
    notifier: { signal() {} },
    access,
    ...options,
  });
  const http = request(
    express()
      .use(createRouter(access, feature.handlers as Handlers))
      .use(mockErrorHandler()),
  );
  return {
    ...feature,
    http,
    get: async path => (await http.get(path).expect(200)).body,
  };
}
