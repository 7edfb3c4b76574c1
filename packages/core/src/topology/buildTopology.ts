import {
  DrillEvidence,
  Gap,
  ObservedTopology,
  Topology,
} from '@faultline/plugin-chaos-common';
import { addDeclaredEdges } from './addDeclaredEdges';
import { addObservations, DirectCalls } from './addObservations';
import { applyStrengths } from './applyStrengths';
import { CatalogEntity } from './CatalogEntity';
import { catalogServices } from './catalogServices';
import { countSpansOnce } from './countSpansOnce';
import { findGaps } from './findGaps';
import { identityWarnings } from './identity/identityWarnings';
import { ServiceDirectory } from './identity/ServiceDirectory';
import { Sighting, Sightings, toEdge } from './Sightings';

export interface TopologyInput {
  /** Of any kind. Components, Resources and APIs are read. */
  entities?: CatalogEntity[];
  observed?: ObservedTopology[];
  /** From a name in a source to the name that it stands for. */
  aliases?: Record<string, string>;
  /** An edge that is traced less often, and not declared, is dropped. */
  minCallFrequency?: number;
  /** Gives edges their strength. It needs `now`. */
  evidence?: DrillEvidence[];
  now?: Date;
}

/** A topology, with what was learned while putting it together. */
export interface ServiceMap {
  topology: Topology;
  gaps: Gap[];
  /** Traces that began at each service. */
  rootCalls: Map<string, number>;
  directCalls: DirectCalls[];
  /** Consumers and producers that a document pairs. Their edge is not async if there are calls on it too. */
  documented: { from: string; to: string }[];
  /** What could not be placed, or was placed on uncertain grounds. `observed` has a list for each source. */
  warnings: { catalog: string[]; observed: string[][] };
  /** The id of the service that a name from any source means. */
  resolve(name: string): string | undefined;
  /** Whether a name such as `search/api` resolves to an entity that states another Kubernetes namespace. */
  isElsewhere(name: string): boolean;
}

/** Merges the catalog with what traces and documents show. */
export function buildTopology({
  entities = [],
  observed = [],
  aliases = {},
  minCallFrequency = 1,
  evidence = [],
  now,
}: TopologyInput): ServiceMap {
  if (evidence.length > 0 && !now)
    throw new TypeError('`evidence` needs `now`, because passes expire');

  const directory = new ServiceDirectory(aliases);
  const services = catalogServices(entities);
  for (const { service, entity } of services)
    directory.addEntity(service, entity.metadata.name);
  const sightings = new Sightings();
  const catalogWarnings = addDeclaredEdges(
    { entities, services },
    directory,
    sightings,
  );
  const identified = directory.identify(observed);
  const fresh = countSpansOnce(observed);
  const traffic = addObservations(fresh, identified, sightings);

  const kept: Sighting[] = [];
  const traced = new Set(traffic.rootCalls.keys());
  for (const sighting of sightings.values()) {
    const { inCatalog, inDocument, calls } = sighting;
    if (inCatalog || inDocument || calls >= Math.max(1, minCallFrequency))
      kept.push(sighting);
    if (calls > 0) traced.add(sighting.from).add(sighting.to);
  }
  const edges = kept.map(toEdge);
  if (now) applyStrengths(edges, evidence, now);

  return {
    topology: {
      services: [...directory.services.values()],
      edges,
      routes: traffic.routes,
    },
    gaps: findGaps(directory, kept, traced),
    rootCalls: traffic.rootCalls,
    directCalls: [...traffic.directCalls.values()],
    documented: kept.filter(sighting => sighting.inDocument),
    warnings: {
      catalog: catalogWarnings,
      observed: fresh.map(({ warnings }, at) => [
        ...warnings,
        ...identityWarnings([...identified[at].values()], directory.services),
      ]),
    },
    resolve: name => directory.resolve(name),
    isElsewhere: name => directory.isElsewhere(name),
  };
}
