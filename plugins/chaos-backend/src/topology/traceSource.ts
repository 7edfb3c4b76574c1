import { counted } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { TraceSource } from '@faultline/plugin-chaos-node';
import { Analysis } from '../platform/Analysis';
import { Configured } from './configuredSources';
import { Parts, Seen, Snapshot, Source } from './Source';

/** These give all that they have on every read. The others give a recent window. */
const FILE_TYPES = ['file', 'async'];
/** A test environment can be idle over a weekend without losing its edges. */
const REMEMBERED_DAYS = 7;

const dayOf = (time: number): string =>
  new Date(time).toISOString().slice(0, 10);

export function traceSnapshot({
  warnings,
  ...parts
}: ObservedTopology): Snapshot {
  return {
    parts,
    summary: `${counted(parts.services.length, 'service')}, ${counted(
      parts.edges.length,
      'edge',
    )}`,
    warnings,
  };
}

function remember<Item extends object>(
  stored: Seen<Item>[] = [],
  current: Item[],
  keyOf: (item: Item) => unknown[],
): Seen<Item>[] {
  const today = dayOf(Date.now());
  const oldest = dayOf(Date.now() - REMEMBERED_DAYS * 86_400_000);
  const items = new Map<string, Seen<Item>>();
  for (const item of stored) {
    if (item.seenOn! >= oldest) items.set(JSON.stringify(keyOf(item)), item);
  }
  for (const item of current) {
    items.set(JSON.stringify(keyOf(item)), { ...item, seenOn: today });
  }
  return [...items.values()];
}

/** Adds what earlier reads showed within the last days. */
export function withRemembered(
  stored: Partial<Parts>,
  { services, edges, routes, warnings }: ObservedTopology,
): ObservedTopology {
  return {
    services: remember(stored.services, services, each => [each.name]),
    edges: remember(stored.edges, edges, each => [
      each.from,
      each.to,
      each.async,
    ]),
    routes: remember(stored.routes, routes, each => [
      each.service,
      each.method,
      each.path,
    ]),
    warnings,
  };
}

/** An entry of `chaos.traces`. */
export function traceSource(
  { name, type, reader }: Configured<TraceSource>,
  analysis: Analysis,
): Source {
  return {
    kind: type === 'async' ? 'async' : 'traces',
    name,
    type,
    async read(stored, signal) {
      const observed = await reader.read(signal);
      if (observed.edges.length === 0 && stored.edges?.length) {
        throw new Error(
          [
            'It answered with no edges, so those read earlier stay. Check that it still receives traces.',
            ...observed.warnings,
          ].join(' '),
        );
      }
      return traceSnapshot(
        FILE_TYPES.includes(type)
          ? observed
          : await analysis.run(withRemembered, [stored, observed], signal),
      );
    },
  };
}
