import {
  ObservedTopology,
  ServiceIdentity,
} from '@faultline/plugin-chaos-common';
import { Parts, Seen } from './Source';

/** A test environment can be idle over a weekend without losing its edges. */
const REMEMBERED_DAYS = 7;

const dayOf = (time: number): string =>
  new Date(time).toISOString().slice(0, 10);

/** `keysOf` gives an item's own key, and then those of stored items that it also replaces. */
function remember<Item extends object>(
  stored: Seen<Item>[] = [],
  current: Item[],
  keysOf: (item: Item) => unknown[][],
): Seen<Item>[] {
  const today = dayOf(Date.now());
  const oldest = dayOf(Date.now() - REMEMBERED_DAYS * 86_400_000);
  const textsOf = (item: Item): string[] =>
    keysOf(item).map(key => JSON.stringify(key));
  const shown = new Set(current.flatMap(textsOf));
  return [
    ...stored.filter(
      item => item.seenOn! >= oldest && !shown.has(textsOf(item)[0]),
    ),
    ...current.map(item => ({ ...item, seenOn: today })),
  ];
}

/** A release may rename the workload of one and the same service. */
const placeOf = (identity: ServiceIdentity): string =>
  JSON.stringify({ ...identity, workload: undefined });

/** A name holds only within one read. This gives each stored service its name in the new one, or one that no other has. */
function renamer(
  stored: ObservedTopology['services'],
  current: ObservedTopology['services'],
): (name: string) => string {
  const known = (services: typeof stored): [string, ServiceIdentity][] =>
    services.flatMap(({ name, identity }) =>
      identity ? [[name, identity]] : [],
    );
  const byPlace = new Map(
    known(current).map(([name, of]) => [placeOf(of), name]),
  );
  const exact = new Map(
    known(current).map(([name, of]) => [JSON.stringify(of), name]),
  );
  const names = new Map(
    known(stored).map(([name, identity]) => {
      const key = JSON.stringify(identity);
      return [name, exact.get(key) ?? byPlace.get(placeOf(identity)) ?? key];
    }),
  );
  return name => names.get(name) ?? name;
}

/** Adds what earlier reads showed within the last days. */
export function withRemembered(
  stored: Partial<Parts>,
  { services, edges, routes, spans, warnings }: ObservedTopology,
): ObservedTopology {
  const renamed = renamer(stored.services ?? [], services);
  const relinked = <Link extends { from: string; to: string }>(
    link: Link,
  ): Link => ({ ...link, from: renamed(link.from), to: renamed(link.to) });
  // What was stored with no more than a name is replaced by any service of that name.
  const plain = new Map(services.map(each => [each.name, each.identity?.name]));
  const namesOf = (name: string): string[] => [name, plain.get(name) ?? name];
  const shown = new Set(services.flatMap(({ name }) => namesOf(name)));
  return {
    services: remember(
      stored.services?.map(each => {
        const name = renamed(each.name);
        return { ...each, name, ...(shown.has(name) && { rootCalls: 0 }) };
      }),
      services,
      each => [[each.name]],
    ),
    edges: remember(stored.edges?.map(relinked), edges, each =>
      namesOf(each.from).flatMap(from =>
        namesOf(each.to).map(to => [from, to, each.async]),
      ),
    ),
    routes: remember(
      stored.routes?.map(route => ({
        ...route,
        service: renamed(route.service),
        crosses: route.crosses.map(relinked),
      })),
      routes,
      each => namesOf(each.service).map(name => [name, each.method, each.path]),
    ),
    spans,
    warnings,
  };
}
