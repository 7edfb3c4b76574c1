import { Steps } from '../../steps';
import { entryOf } from '../statistics';
import { LogLine } from '../Telemetry';
import { Habit, LogEvents } from './Events';
import { isErrorLine, templateOf } from './templateOf';

/** Pairs of templates grow with its square. */
const MAX_TEMPLATES_A_REQUEST = 20;

interface Template {
  service: string;
  template: string;
  isError: boolean;
  times: number[];
  habits: Map<Template, Habit>;
}

/** Counts requests rather than lines, since one request may log the same line many times. */
export function* readLogEvents(logs: LogLine[]): Steps<LogEvents> {
  const templates = new Map<string, Template>();
  const requests = new Map<unknown, { at: number; seen: Set<Template> }>();
  for (const line of [...logs].sort((a, b) => a.at - b.at)) {
    yield;
    const { service, at, traceId, message } = line;
    const template = templateOf(message);
    const isError = isErrorLine(message);
    const key = traceId ? `${service}\n${traceId}` : line;
    entryOf(requests, key, () => ({ at, seen: new Set<Template>() })).seen.add(
      entryOf(templates, `${service}\n${isError}\n${template}`, () => ({
        service,
        template,
        isError,
        times: [],
        habits: new Map(),
      })),
    );
  }

  for (const { at, seen } of requests.values()) {
    yield;
    const steps = [...seen].slice(0, MAX_TEMPLATES_A_REQUEST);
    for (const anchor of seen) anchor.times.push(at);
    for (const anchor of steps) {
      for (const step of steps) {
        if (step === anchor) continue;
        entryOf(anchor.habits, step, () => ({
          service: anchor.service,
          anchor: anchor.template,
          step: step.template,
          occasions: anchor.times,
          included: [],
        })).included.push(at);
      }
    }
  }
  const all = [...templates.values()];
  return {
    errors: all.filter(each => each.isError),
    habits: all.flatMap(each => [...each.habits.values()]),
    activity: [...requests.values()].map(({ at }) => at),
  };
}
