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
  spans,
  ...parts
}: ObservedTopology): Snapshot {
  return {
    parts: { ...parts, spans: spans ? [spans] : [] },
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
  const textOf = (item: Item): string => JSON.stringify(keyOf(item));
  const shown = new Set(current.map(textOf));
  return [
    ...stored.filter(
      item => item.seenOn! >= oldest && !shown.has(textOf(item)),
    ),
    ...current.map(item => ({ ...item, seenOn: today })),
  ];
}

/** Adds what earlier reads showed within the last days. */
export function withRemembered(
  stored: Partial<Parts>,
  { services, edges, routes, spans, warnings }: ObservedTopology,
): ObservedTopology {
  // A source calls a service by another name while it sees a namesake of it.
  const plainNames = new Map(
    [...(stored.services ?? []), ...services].map(each => [
      each.name,
      each.identity?.name,
    ]),
  );
  const plain = (name: string): string => plainNames.get(name) ?? name;
  const shown = new Set(services.map(({ name }) => plain(name)));
  const earlier = stored.services?.map(each =>
    shown.has(plain(each.name)) ? { ...each, rootCalls: 0 } : each,
  );
  return {
    services: remember(earlier, services, each => [each.name]),
    edges: remember(stored.edges, edges, each => [
      plain(each.from),
      plain(each.to),
      each.async,
    ]),
    routes: remember(stored.routes, routes, each => [
      plain(each.service),
      each.method,
      each.path,
    ]),
    spans,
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
