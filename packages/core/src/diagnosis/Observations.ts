import { asHarm, HarmSeries } from './asHarm';
import { FailureRecord, LogEvents, TraceEvents } from './events/Events';
import { readFailures } from './events/readFailures';
import { readLogEvents } from './events/readLogEvents';
import { readTraceEvents } from './events/readTraceEvents';
import { Call, Telemetry } from './Telemetry';

/** Telemetry, reduced to what detection and ranking read. */
export interface Observations {
  metrics: HarmSeries[];
  traces: TraceEvents;
  logs: LogEvents;
  failures: FailureRecord[];
  /** Those that were given, and those that the traces show. */
  edges: Call[];
  services: string[];
  /** The period that the logs cover. */
  logged: { start: number; end: number };
}

export function observe(telemetry: Telemetry): Observations {
  const metrics = telemetry.metrics
    .filter(series => series.times.length > 0)
    .map(asHarm);
  const traces = readTraceEvents(telemetry.spans);
  const logs = readLogEvents(telemetry.logs, telemetry.spans);
  const failures = readFailures(telemetry.logs, telemetry.spans);
  const failedCalls = failures.flatMap(record =>
    record.failures.flatMap(({ service, peer }) =>
      peer ? [{ from: service, to: peer }] : [],
    ),
  );
  const edges = new Map(
    [
      ...telemetry.edges,
      ...failedCalls,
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
    ...failedCalls.map(({ to }) => to),
  ]);
  return {
    metrics,
    traces,
    logs,
    failures,
    edges: [...edges.values()],
    services: [...services],
    logged: { start: logs.activity[0], end: logs.activity.at(-1)! },
  };
}
