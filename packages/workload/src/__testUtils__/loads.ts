import {
  LoadTick,
  mixSchema,
  PlannedRequest,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { BackendLoadDriver } from '../drivers/BackendLoadDriver';
import { sendLoad } from '../drivers/sendLoad';
import { RateSchedule } from '../generator/RateSchedule';
import { headerSetsSchema } from '../plans/headerSetsSchema';
import { planRequests } from '../plans/planRequests';
import { K6Scripts } from '../plans/readK6Scripts';

export const PATIENT = { timeoutMs: 30_000 };

const cleanups: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export function afterTest(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

/** A mix as users write it, for the service `cart`. */
export function plan(
  requests: object[],
  headerSets = {},
  scripts: K6Scripts = {},
): PlannedRequest[] {
  return planRequests(
    mixSchema.parse(requests.map(each => ({ service: 'cart', ...each }))),
    headerSetsSchema.parse(headerSets),
    service => ({ service, namespace: 'shop', name: service }),
    scripts,
  );
}

export interface TestLoad {
  ticks: LoadTick[];
  total(field: 'sent' | 'succeeded' | 'failed'): number;
  causes(): string[];
  until(what: string, condition: () => unknown): Promise<unknown>;
  play(): unknown;
  stop(): Promise<void>;
}

/** Resolves once requests flow, from this thread or from the backend's load thread. */
export async function startLoad(
  url: string,
  requests: PlannedRequest[],
  {
    inThread = false,
    ...more
  }: {
    inThread?: boolean;
    rps?: number;
    timeoutMs?: number;
    profile?: number[];
  } = {},
): Promise<TestLoad> {
  const deadline = new Date(Date.now() + 100_000).toISOString();
  const whole = {
    drillId: 'drill-1',
    rps: 40,
    ...PATIENT,
    deadline,
    requests,
    ...more,
  };
  const stopper = new AbortController();
  const { signal } = stopper;
  const schedule = new RateSchedule(whole);
  const ticks: LoadTick[] = [];
  const run = inThread
    ? await new BackendLoadDriver(() => url).start(whole, signal)
    : undefined;
  let ended: Promise<void> | undefined;
  async function stop(): Promise<void> {
    stopper.abort();
    await (run?.stop() ?? ended?.catch(() => {}));
  }
  afterTest(stop);
  if (!run)
    await new Promise<void>((onStart, reject) => {
      ended = sendLoad({
        plan: whole,
        schedule,
        signal,
        onStart,
        baseUrlOf: () => url,
        onTick: tick => ticks.push(tick),
      });
      ended.catch(reject);
    });
  return {
    ticks,
    total: field => ticks.reduce((sum, tick) => sum + tick[field], 0),
    causes: () => [
      ...new Set(ticks.flatMap(tick => Object.keys(tick.failures))),
    ],
    until: (what, condition) =>
      waitFor(what, () => {
        ticks.push(...(run?.takeTicks() ?? []));
        return condition();
      }),
    play: () => schedule.play(),
    stop,
  };
}
