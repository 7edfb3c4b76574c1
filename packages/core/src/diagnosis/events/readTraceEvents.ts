import { entryOf } from '../../math/numbers';
import { TimedSpan } from '../Telemetry';
import { LogCooccurrence, Timings, TraceEvents } from './Events';
import { operationName } from './operationName';

const ANSWER = 'an answer';

/** What is known of one operation of one service. */
interface Operation {
  ownTime: Timings;
  occasions: number[];
  habits: Map<string, LogCooccurrence>;
}

function uncoveredSeconds(span: TimedSpan, children: TimedSpan[]): number {
  const end = span.start + span.seconds;
  let [reached, covered] = [span.start, 0];
  for (const child of children) {
    const until = Math.min(end, child.start + child.seconds);
    covered += Math.max(0, until - Math.max(reached, child.start));
    reached = Math.max(reached, until);
  }
  return Math.max(0, span.seconds - covered);
}

function add(timings: Timings, at: number, seconds: number): void {
  timings.times.push(at);
  timings.values.push(Math.max(0, seconds) * 1000);
}

class Operations {
  readonly all = new Map<string, Operation>();
  private readonly bySpelling = new Map<string, Map<string, Operation>>();

  of({ service, operation }: TimedSpan): Operation {
    const known = entryOf(this.bySpelling, service, () => new Map());
    return entryOf(known, operation, () => {
      const subject = operationName(operation);
      return entryOf(this.all, `${service}\n${subject}`, () => ({
        ownTime: { service, subject, times: [], values: [] },
        occasions: [],
        habits: new Map(),
      }));
    });
  }
}

export function readTraceEvents(spans: TimedSpan[]): TraceEvents {
  const operations = new Operations();
  const transit = new Map<string, Timings>();
  const ordered = [...spans].sort((a, b) => a.start - b.start);
  const byParent = Map.groupBy(ordered, span => span.parentId);

  for (const span of ordered) {
    const { service, start } = span;
    const children = (byParent.get(span.id) ?? []).filter(
      child => child.traceId === span.traceId,
    );
    const operation = operations.of(span);
    operation.occasions.push(start);
    // A span whose only child runs elsewhere is a call, and its own time is the time on the way.
    const isCall = children.length === 1 && children[0].service !== service;
    if (isCall) {
      const subject = children[0].service;
      const edge = entryOf(transit, `${service}\n${subject}`, () => ({
        service,
        subject,
        times: [],
        values: [],
      }));
      add(edge, start, span.seconds - children[0].seconds);
    } else add(operation.ownTime, start, uncoveredSeconds(span, children));

    // One operation, such as `HTTP GET`, may call many services in any mix.
    const steps = isCall
      ? [ANSWER]
      : children.map(child => operations.of(child).ownTime.subject);
    for (const step of new Set(steps)) {
      entryOf(operation.habits, step, () => ({
        service,
        anchor: operation.ownTime.subject,
        step,
        isError: false,
        occasions: operation.occasions,
        included: [],
      })).included.push(start);
    }
  }
  const all = [...operations.all.values()];
  return {
    ownTime: all.map(each => each.ownTime).filter(each => each.times.length),
    transit: [...transit.values()],
    habits: all.flatMap(each => [...each.habits.values()]),
  };
}
