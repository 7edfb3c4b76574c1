import { normaliseName, TimedSpan } from '@faultline/core';
import { Peer } from '@faultline/plugin-chaos-node';
import { Period } from './collectLogs';
import { TelemetrySources } from './createTelemetrySources';

/** A search gives its newest matches, so each slice of time is searched by itself. */
const SLICES_A_PERIOD = 4;
const TRACES_A_SEARCH = 25;
const MAX_ENTRY_POINTS = 3;
const MAX_SPANS = 30_000;

/** An even sample of the traces that start at the entry points, without those of other namespaces. */
export async function collectSpans(
  search: NonNullable<TelemetrySources['spans']>,
  {
    entryPoints,
    running,
  }: { entryPoints: Required<Peer>[]; running: Required<Peer>[] },
  periods: Period[],
  signal: AbortSignal,
): Promise<TimedSpan[]> {
  const ids = new Map(
    running.flatMap(({ service, deployment }) =>
      [deployment.name, service.id].map(
        name => [normaliseName(name), service.id] as const,
      ),
    ),
  );
  const namespaces = new Set(
    running.map(({ deployment }) => deployment.namespace),
  );
  const slices = periods.flatMap(({ start, end }) =>
    Array.from({ length: SLICES_A_PERIOD }, (_, index) => {
      const at = (slice: number): Date =>
        new Date(1000 * (start + ((end - start) * slice) / SLICES_A_PERIOD));
      return { start: at(index), end: at(index + 1) };
    }),
  );
  const searches = entryPoints
    .slice(0, MAX_ENTRY_POINTS)
    .flatMap(({ deployment }) =>
      slices.map(slice => ({
        ...slice,
        service: deployment.name,
        limit: TRACES_A_SEARCH,
      })),
    );
  const traces = new Map<string, TimedSpan[]>();
  for (const request of searches) {
    let room = MAX_SPANS / searches.length;
    for (const [traceId, spans] of Map.groupBy(
      await search(request, signal),
      span => span.traceId,
    )) {
      const isOurs =
        spans.some(({ namespace }) => namespace && namespaces.has(namespace)) ||
        spans.every(({ namespace }) => !namespace);
      if (!isOurs || spans.length > room) continue;
      room -= spans.length;
      traces.set(
        traceId,
        spans.map(({ namespace: _, ...span }) => ({
          ...span,
          service: ids.get(normaliseName(span.service)) ?? span.service,
          // A query string may hold anything.
          operation: span.operation.split('?')[0].slice(0, 200),
        })),
      );
    }
  }
  return [...traces.values()].flat();
}
