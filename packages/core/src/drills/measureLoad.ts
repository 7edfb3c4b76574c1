import { LoadTick, Measurement, Reading } from '@faultline/plugin-chaos-common';

/** In epoch milliseconds. */
export interface Interval {
  start: number;
  end: number;
}

export const LOAD_WINDOW_SECONDS = 3;
/** At a low rate the window grows to hold this many requests, so that one failure is not a rate. */
const MIN_REQUESTS = 10;
const LONGEST_WINDOW_MS = 30_000;
const SILENT_AFTER_MS = 5000;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function finishedIn(tick: LoadTick): number {
  return tick.succeeded + tick.failed;
}

function measureTicks(ticks: LoadTick[]): Measurement {
  const requests = sum(ticks.map(finishedIn));
  // A busy tick keeps only a sample of its latencies, so each stands for several requests.
  const latencies = ticks
    .flatMap(tick =>
      tick.latenciesMs.map(ms => ({
        ms,
        weight: finishedIn(tick) / tick.latenciesMs.length,
      })),
    )
    .sort((a, b) => a.ms - b.ms);
  const percentile = (share: number): number | null => {
    let left = share * sum(latencies.map(({ weight }) => weight));
    return latencies.find(({ weight }) => (left -= weight) <= 1e-9)?.ms ?? null;
  };
  return {
    requests,
    requestRate:
      (1000 * requests) / Math.max(1, sum(ticks.map(tick => tick.durationMs))),
    successRate:
      requests > 0 ? sum(ticks.map(tick => tick.succeeded)) / requests : null,
    p95Ms: percentile(0.95),
    p99Ms: percentile(0.99),
  };
}

/** The load's requests that finished within an interval, or null if it reported nothing. */
export function measureLoad(
  ticks: LoadTick[],
  { start, end }: Interval,
): Measurement | null {
  const inside = ticks.filter(tick => tick.at > start && tick.at <= end);
  return inside.length > 0 ? measureTicks(inside) : null;
}

/** The part of a tick after `end` that was certainly sent before it. */
function stragglersIn(tick: LoadTick, end: number): LoadTick {
  const latenciesMs = tick.latenciesMs.filter(ms => tick.at - ms <= end);
  const count = Math.round(
    (finishedIn(tick) * latenciesMs.length) / (tick.latenciesMs.length || 1),
  );
  const failed = Math.min(count, tick.failed);
  return { ...tick, latenciesMs, failed, succeeded: count - failed };
}

/** As `measureLoad`, with the requests that hung until after the fault, which would otherwise count nowhere. */
export function measureLoadUnderChaos(
  ticks: LoadTick[],
  { start, end }: Interval,
): Measurement | null {
  const finished = measureLoad(ticks, { start, end });
  const all = ticks
    .filter(tick => tick.at > start)
    .map(tick => (tick.at > end ? stragglersIn(tick, end) : tick));
  return (
    finished && { ...measureTicks(all), requestRate: finished.requestRate }
  );
}

/** The users' view of the last few seconds, or null if the load has gone silent. */
export function readLoad(ticks: LoadTick[], now: number): Reading | null {
  const newest = ticks.at(-1)?.at;
  if (newest === undefined || now - newest > SILENT_AFTER_MS) return null;
  let finished = 0;
  const before = ticks.findLastIndex(tick => {
    const age = newest - tick.at;
    const enough =
      age >= LONGEST_WINDOW_MS ||
      (age >= LOAD_WINDOW_SECONDS * 1000 && finished >= MIN_REQUESTS);
    finished += finishedIn(tick);
    return enough;
  });
  const { requestRate, successRate, p95Ms, p99Ms } = measureTicks(
    ticks.slice(before + 1),
  );
  return {
    requestRate,
    errorRate: successRate === null ? null : 1 - successRate,
    p95Ms,
    p99Ms,
    ageSeconds: (now - newest) / 1000,
  };
}
