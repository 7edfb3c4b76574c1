import { entryOf, largest } from '../../math/numbers';
import { LogLine, TimedSpan } from '../Telemetry';
import { FailureRecord, Failures } from './Events';
import { isErrorLine } from './templateOf';

interface Failure {
  service: string;
  at: number;
  peer?: string;
}

/** One failure for each service in each trace, however many spans, lines or retries tell of it. */
class FailedRequests {
  private readonly all = new Map<unknown, Failure>();

  add(traceId: string | undefined, failure: Failure): void {
    const key = traceId ? `${failure.service}\n${traceId}` : failure;
    const known = entryOf(this.all, key, () => failure);
    if (failure.peer !== failure.service) known.peer ??= failure.peer;
  }

  record(kind: FailureRecord['kind'], times: number[]): FailureRecord {
    const groups = new Map<string, Failures>();
    for (const { service, peer: named, at } of [...this.all.values()].sort(
      (a, b) => a.at - b.at,
    )) {
      const peer = named === service ? undefined : named;
      entryOf(groups, `${service}\n${peer}`, () => ({
        service,
        peer,
        times: [],
      })).times.push(at);
    }
    return {
      kind,
      failures: [...groups.values()],
      start: -largest(
        times.map(at => -at),
        -Infinity,
      ),
      end: largest(times, -Infinity),
    };
  }
}

function inLogs(logs: LogLine[]): FailureRecord {
  const requests = new FailedRequests();
  for (const { service, traceId, at, peer, message } of logs)
    if (isErrorLine(message)) requests.add(traceId, { service, at, peer });
  return requests.record(
    'logs',
    logs.map(({ at }) => at),
  );
}

function inTraces(spans: TimedSpan[]): FailureRecord {
  const requests = new FailedRequests();
  const idOf = (traceId: string, id?: string): string => `${traceId}\n${id}`;
  const children = Map.groupBy(
    spans.some(span => span.failed) ? spans : [],
    span => idOf(span.traceId, span.parentId),
  );
  const answererOf = ({
    traceId,
    id,
    service,
  }: TimedSpan): string | undefined =>
    children.get(idOf(traceId, id))?.find(child => child.service !== service)
      ?.service;
  // A call names an address, and the calls that arrived show which service that is.
  const behind = new Map<string | undefined, Set<string>>();
  for (const span of spans) {
    const answerer = span.peer && answererOf(span);
    if (answerer) entryOf(behind, span.peer, () => new Set()).add(answerer);
  }
  for (const span of spans.filter(({ failed }) => failed)) {
    const { service, traceId, start: at } = span;
    const [usual, ...others] = behind.get(span.peer) ?? [span.peer];
    const peer = answererOf(span) ?? (others.length === 0 ? usual : undefined);
    requests.add(traceId, { service, at, peer });
  }
  return requests.record(
    'traces',
    spans.map(({ start }) => start),
  );
}

/** Which requests failed in which service, and at the call to which other. */
export function readFailures(
  logs: LogLine[],
  spans: TimedSpan[],
): FailureRecord[] {
  return [inLogs(logs), inTraces(spans)];
}
