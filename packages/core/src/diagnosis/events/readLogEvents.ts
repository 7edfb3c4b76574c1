import { entryOf } from '../../math/numbers';
import { LogLine, TimedSpan } from '../Telemetry';
import { LogCooccurrence, LogEvents } from './Events';
import { operationName } from './operationName';
import { isErrorLine, templateOf } from './templateOf';

/** Pairs grow with its square. */
const MAX_STEPS_A_REQUEST = 20;

/** A log template, or a traced operation during which a service may log. */
interface Step {
  service: string;
  template: string;
  isError: boolean;
  times: number[];
  habits: Map<Step, LogCooccurrence>;
}

/** One service's part in one trace, or a line without a trace id. */
interface Request {
  at: number;
  logged: Set<Step>;
  operations: Set<Step>;
}

class Requests {
  readonly steps = new Map<string, Step>();
  readonly all = new Map<unknown, Request>();

  addLine(line: LogLine): void {
    const { service, traceId, at, message } = line;
    const step = this.step(
      'line',
      service,
      templateOf(message),
      isErrorLine(message),
    );
    this.request(traceId ? `${service}\n${traceId}` : line, at).logged.add(
      step,
    );
  }

  addSpan({ service, traceId, start, operation }: TimedSpan): void {
    const step = this.step('span', service, operationName(operation), false);
    this.request(`${service}\n${traceId}`, start).operations.add(step);
  }

  private request(key: unknown, at: number): Request {
    return entryOf(this.all, key, () => ({
      at,
      logged: new Set<Step>(),
      operations: new Set<Step>(),
    }));
  }

  private step(
    source: string,
    service: string,
    template: string,
    isError: boolean,
  ): Step {
    return entryOf(
      this.steps,
      `${source} ${isError} ${service}\n${template}`,
      () => ({
        service,
        template,
        isError,
        times: [],
        habits: new Map(),
      }),
    );
  }
}

/** Counts requests rather than lines, since one request may log the same line many times. */
export function readLogEvents(logs: LogLine[], spans: TimedSpan[]): LogEvents {
  const requests = new Requests();
  const loggedTraces = new Set<string | undefined>();
  for (const line of logs) {
    requests.addLine(line);
    loggedTraces.add(line.traceId);
  }
  // A trace with no line at all may lie outside the logs' period.
  for (const span of logs.length > 0 ? spans : [])
    if (loggedTraces.has(span.traceId)) requests.addSpan(span);

  const ordered = [...requests.all.values()].sort((a, b) => a.at - b.at);
  for (const { at, logged, operations } of ordered) {
    const steps = [...logged].slice(0, MAX_STEPS_A_REQUEST);
    for (const anchor of [...logged, ...operations]) anchor.times.push(at);
    for (const anchor of [...steps, ...operations]) {
      for (const step of steps.filter(each => each !== anchor)) {
        entryOf(anchor.habits, step, () => ({
          service: anchor.service,
          anchor: anchor.template,
          step: step.template,
          isError: step.isError,
          occasions: anchor.times,
          included: [],
        })).included.push(at);
      }
    }
  }
  const steps = [...requests.steps.values()];
  return {
    errors: steps.filter(each => each.isError),
    habits: steps.flatMap(each => [...each.habits.values()]),
    activity: ordered.filter(each => each.logged.size).map(({ at }) => at),
  };
}
