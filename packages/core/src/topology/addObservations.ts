import { ObservedTopology, Route } from '@faultline/plugin-chaos-common';
import { sum } from '../math/numbers';
import { EdgeTable } from './EdgeTable';
import { Identified } from './identity/ServiceDirectory';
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

/** One for each route of a service, whichever sources and namespaces it was seen in. */
function joinRoutes(routes: Route[]): Route[] {
  const alike = Map.groupBy(
    routes,
    ({ service, method, path, template = path.split('?')[0] }) =>
      `${service}\n${method} ${template}`,
  );
  return [...alike.values()].map(group => {
    const crosses = group.flatMap(route => route.crosses);
    return {
      ...group[0],
      count: sum(group.map(route => route.count)),
      crosses: [
        ...new Map(
          crosses.map(edge => [`${edge.from}\n${edge.to}`, edge]),
        ).values(),
      ],
    };
  });
}

/** Adds what the sources saw, under the ids that their names resolve to. */
export function addObservations(
  observed: ObservedTopology[],
  identified: Map<string, Identified>[],
  sightings: Sightings,
): Traffic {
  const traffic: Traffic = {
    rootCalls: new Map(),
    directCalls: new EdgeTable(),
    routes: [],
  };
  for (const [index, source] of observed.entries()) {
    const idOf = (name: string): string => identified[index].get(name)!.id;
    for (const { name, rootCalls } of source.services) {
      const id = idOf(name);
      if (rootCalls > 0)
        traffic.rootCalls.set(id, (traffic.rootCalls.get(id) ?? 0) + rootCalls);
    }
    for (const edge of source.edges) {
      const { calls, async, directCalls = calls } = edge;
      const from = idOf(edge.from);
      const to = idOf(edge.to);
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
        service: idOf(route.service),
        crosses: route.crosses
          .map(({ from, to }) => ({
            from: idOf(from),
            to: idOf(to),
          }))
          .filter(({ from, to }) => from !== to),
      });
    }
  }
  return { ...traffic, routes: joinRoutes(traffic.routes) };
}
