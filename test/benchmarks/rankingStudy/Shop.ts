import {
  readCatalogFiles,
  readIncidentCsv,
  readTraceFiles,
} from '@faultline/connectors';
import {
  buildTopology,
  drillableDependencies,
  TopologyInput,
} from '@faultline/core';
import {
  Experiment,
  Incident,
  Route,
  Topology,
} from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { sumBy } from 'lodash';
import { readFile } from 'node:fs/promises';

export type Target = Experiment['target'];

/** What the portal knows of the shop before any drill. It is the same for every variant. */
export interface Shop {
  sources: Pick<TopologyInput, 'entities' | 'observed'>;
  incidents: Incident[];
  topology: Topology;
  /** Every service, and every edge that has a connection to cut. */
  targets: Target[];
}

export function nameOf({ service, dependency }: Target): string {
  return dependency ? `${service} → ${dependency}` : service;
}

/** The traced requests of users that get to a target. */
export function routesThrough(
  { topology }: Shop,
  { service, dependency }: Target,
): Route[] {
  return topology.routes.filter(route =>
    dependency
      ? route.crosses.some(
          ({ from, to }) => from === service && to === dependency,
        )
      : route.crosses.some(({ from, to }) => [from, to].includes(service)),
  );
}

export function trafficShareOf(shop: Shop, target: Target): number {
  return (
    sumBy(routesThrough(shop, target), 'count') /
    sumBy(shop.topology.routes, 'count')
  );
}

export async function readShop(): Promise<Shop> {
  const { entities } = await readCatalogFiles([
    repoPath('examples/catalog/all.yaml'),
  ]);
  const observed = [await readTraceFiles([repoPath('examples/traces')])];
  const { incidents } = readIncidentCsv(
    await readFile(repoPath('examples/incidents.csv')),
  );
  const { topology } = buildTopology({ entities, observed });
  return {
    sources: { entities, observed },
    incidents,
    topology,
    targets: topology.services.flatMap(({ id: service }) => [
      { service },
      ...drillableDependencies(topology, service).map(dependency => ({
        service,
        dependency,
      })),
    ]),
  };
}
