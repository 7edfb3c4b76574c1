import { randomBytes } from 'node:crypto';
import { merge } from 'lodash';
import { labAppConfig, labUrls } from './lab';
import { PortalOptions } from './portal';

export const POSTGRES_VARIABLE =
  'BACKSTAGE_TEST_DATABASE_POSTGRES18_CONNECTION_STRING';

/** New databases on the test server. Portals that are given the same result are replicas of one another. */
export function postgresConfig(): object {
  const prefix = `portal_${randomBytes(3).toString('hex')}_`;
  return {
    backend: {
      database: {
        client: 'pg',
        connection: process.env[POSTGRES_VARIABLE],
        prefix,
      },
    },
  };
}

/** A portal on the lab, under the shipped role, whose only traces are Jaeger's. */
export function labPortalOptions(...overrides: object[]): PortalOptions {
  // Tests of other runners install their CRDs for the whole cluster.
  const own = { runner: 'kubernetes' };
  return {
    config: merge(
      labAppConfig(labUrls()),
      {
        chaos: {
          traces: { example: null },
          environments: { lab: own, 'lab-hardened': own },
        },
      },
      ...overrides,
    ),
  };
}
