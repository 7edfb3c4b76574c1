import { listed, normaliseName, TimedSpan } from '@faultline/core';
import { Peer, RecordedSpan } from '@faultline/plugin-chaos-node';
import { Period } from './collectLogs';
import { TelemetrySources } from './createTelemetrySources';
import { servicesByName } from './servicesByName';

/** A search gives its newest matches, so each slice of time is searched by itself. */
const SLICES_A_PERIOD = 4;
const TRACES_A_SEARCH = 25;
const MAX_ENTRY_POINTS = 3;
const MAX_SPANS = 30_000;
/** With fewer traces than this in the average slice, an empty one may be chance. */
const BUSY_SLICE_TRACES = 5;

/** The names under which a service's traces are looked for, in turn. */
export function traceNamesOf({
  service,
  deployment,
}: Required<Peer>): string[] {
  return [...new Set([deployment.name, service.id])];
}

function slicesOf({ start, end }: Period): Period[] {
  const at = (slice: number): number =>
    start + ((end - start) * slice) / SLICES_A_PERIOD;
  return Array.from({ length: SLICES_A_PERIOD }, (_, index) => ({
    start: at(index),
    end: at(index + 1),
  }));
}

/** The traces that began in a drill's period and its namespaces, with the topology's names. */
class DrillTraces {
  readonly all = new Map<string, TimedSpan[]>();
  /** When each began. */
  readonly starts: number[] = [];
  private readonly ids: Map<string, string>;
  private readonly namespaces: Set<string>;

  constructor(running: Required<Peer>[], private readonly period: Period) {
    this.ids = servicesByName(running.map(peer => peer.deployment));
    this.namespaces = new Set(running.map(peer => peer.deployment.namespace));
  }

  /** Keeps at most `room` spans. Gives whether any trace was the drill's. */
  add(found: RecordedSpan[], room: number): boolean {
    let [left, any] = [room, false];
    for (const [traceId, spans] of Map.groupBy(found, span => span.traceId)) {
      const start = spans.reduce(
        (first, span) => Math.min(first, span.start),
        Infinity,
      );
      const isOurs =
        spans.some(({ namespace }) => this.namespaces.has(namespace!)) ||
        spans.every(({ namespace }) => !namespace);
      // A store may answer with traces from another time than was asked for.
      if (!isOurs || start < this.period.start || start > this.period.end)
        continue;
      any = true;
      if (spans.length > left || this.all.has(traceId)) continue;
      left -= spans.length;
      this.starts.push(start);
      this.all.set(
        traceId,
        spans.map(({ namespace: _, ...span }) => ({
          ...span,
          service: this.idOf(span.service),
          peer: span.peer && this.idOf(span.peer),
          // A query string may hold anything.
          operation: span.operation.split('?')[0].slice(0, 200),
        })),
      );
    }
    return any;
  }

  private idOf(name: string): string {
    return this.ids.get(normaliseName(name)) ?? name;
  }
}

/** Says so if traces came steadily, and then stopped before the fault did. */
function missingEnd(
  starts: number[],
  slices: Period[],
  fault: Period,
): string[] {
  const last = Math.max(...starts);
  const covered = slices.filter(({ start }) => start <= last).length;
  if (
    covered === slices.length ||
    !(starts.length / covered >= BUSY_SLICE_TRACES)
  )
    return [];
  const seconds = Math.ceil(fault.end - Math.max(last, fault.start));
  return [
    `The diagnosis has no traces from the last ${seconds} s of the fault: the entry points sent none, or the store was late with them.`,
  ];
}

/** An even sample of the traces that start at the entry points, and notes on what it lacks. */
export async function collectSpans(
  search: NonNullable<TelemetrySources['spans']>,
  {
    entryPoints,
    running,
    baseline,
    fault,
    untilSearchable,
  }: {
    entryPoints: Required<Peer>[];
    running: Required<Peer>[];
    baseline: Period;
    fault: Period;
    /** Resolves once the store can find the spans of that moment. */
    untilSearchable(at: number): Promise<void>;
  },
  signal: AbortSignal,
): Promise<{ spans: TimedSpan[]; notes: string[] }> {
  const traces = new DrillTraces(running, { ...baseline, end: fault.end });
  const slices = [baseline, fault].flatMap(slicesOf);
  const searched = entryPoints.slice(0, MAX_ENTRY_POINTS);
  const room = MAX_SPANS / slices.length / searched.length;
  const foundAs = new Map<Required<Peer>, string[]>();
  for (const { start, end } of slices) {
    await untilSearchable(end);
    signal.throwIfAborted();
    const request = {
      start: new Date(start * 1000),
      end: new Date(end * 1000),
      limit: TRACES_A_SEARCH,
    };
    for (const peer of searched) {
      for (const service of foundAs.get(peer) ?? traceNamesOf(peer)) {
        if (!traces.add(await search({ ...request, service }, signal), room))
          continue;
        foundAs.set(peer, [service]);
        break;
      }
    }
  }
  const unfound = searched.filter(peer => !foundAs.has(peer));
  const notes = missingEnd(traces.starts, slices, fault);
  if (unfound.length > 0) {
    notes.push(
      `The diagnosis found no traces of ${listed(
        unfound.flatMap(traceNamesOf),
      )}. Check that requests are sampled, and that their service.name is the workload's or the entity's name.`,
    );
  }
  return { spans: [...traces.all.values()].flat(), notes };
}
