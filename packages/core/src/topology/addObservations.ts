import { ObservedTopology, Route } from '@faultline/plugin-chaos-common';
import { EdgeTable } from './EdgeTable';
import { ServiceDirectory } from './ServiceDirectory';
import { Sightings } from './Sightings';

/** Parent and child span pairs. The parent of a message is its producer. */
export interface DirectCalls {
  parent: string;
  child: string;
  count: number;
}

/** What traces counted, by service id. */
export interface Traffic {
  /** Traces that began at each service. */
  rootCalls: Map<string, number>;
  directCalls: EdgeTable<DirectCalls>;
  routes: Route[];
}

/** Adds what the sources saw, under the ids that their names resolve to. */
export function addObservations(
  observed: ObservedTopology[],
  directory: ServiceDirectory,
  sightings: Sightings,
): Traffic {
  const traffic: Traffic = {
    rootCalls: new Map(),
    directCalls: new EdgeTable(),
    routes: [],
  };
  for (const source of observed) {
    for (const { name, type, rootCalls } of source.services) {
      const id = directory.include(name, type);
      if (rootCalls > 0)
        traffic.rootCalls.set(id, (traffic.rootCalls.get(id) ?? 0) + rootCalls);
    }
    for (const edge of source.edges) {
      const { calls, async, directCalls = calls } = edge;
      const from = directory.include(edge.from);
      const to = directory.include(edge.to);
      sightings.add(from, to, {
        calls,
        async,
        sync: !async,
        inDocument: async && calls === 0,
      });
      if (from !== to && directCalls > 0) {
        const [parent, child] = async ? [to, from] : [from, to];
        traffic.directCalls.ensure(parent, child, () => ({
          parent,
          child,
          count: 0,
        })).count += directCalls;
      }
    }
    for (const route of source.routes) {
      traffic.routes.push({
        ...route,
        service: directory.include(route.service),
        crosses: route.crosses
          .map(({ from, to }) => ({
            from: directory.include(from),
            to: directory.include(to),
          }))
          .filter(({ from, to }) => from !== to),
      });
    }
  }
  return traffic;
}
