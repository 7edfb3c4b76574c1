import { mapSteps, Steps } from '../steps';
import { asHarm, HarmSeries } from './asHarm';
import { LogEvents, TraceEvents } from './events/Events';
import { readLogEvents } from './events/readLogEvents';
import { readTraceEvents } from './events/readTraceEvents';
import { Call, Telemetry } from './Telemetry';

/** Telemetry, reduced to what detection and ranking read. */
export interface Observations {
  metrics: HarmSeries[];
  traces: TraceEvents;
  logs: LogEvents;
  /** Those that were given, and those that the traces show. */
  edges: Call[];
  services: string[];
  /** The period that the logs cover. */
  logged: { start: number; end: number };
}

export function* observe(telemetry: Telemetry): Steps<Observations> {
  const metrics = yield* mapSteps(
    telemetry.metrics.filter(series => series.times.length > 0),
    asHarm,
  );
  const traces = yield* readTraceEvents(telemetry.spans);
  const logs = yield* readLogEvents(telemetry.logs, telemetry.spans);
  const edges = new Map(
    [
      ...telemetry.edges,
      ...traces.transit.map(each => ({ from: each.service, to: each.subject })),
    ]
      .filter(({ from, to }) => from !== to)
      .map(({ from, to }) => [`${from}\n${to}`, { from, to }]),
  );
  const services = new Set([
    ...[
      ...metrics,
      ...traces.ownTime,
      ...traces.transit,
      ...telemetry.logs,
    ].map(each => each.service),
    ...traces.transit.map(each => each.subject),
  ]);
  return {
    metrics,
    traces,
    logs,
    edges: [...edges.values()],
    services: [...services],
    logged: { start: logs.activity[0], end: logs.activity.at(-1)! },
  };
}
