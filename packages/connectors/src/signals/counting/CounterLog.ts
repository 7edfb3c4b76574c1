import { Count } from '@faultline/plugin-chaos-common';
import { outcomeOf } from '../discovery/outcomeOf';
import { RequestMetric } from '../discovery/RequestMetric';
import { Labels, MetricSample } from '../discovery/MetricSample';
import { spreadFlushes, Step } from './flushes';
import { toCount } from './toCount';

/** How far the clock of a service may be behind the backend's. */
const CLOCK_SKEW_MS = 30_000;
/** No process restarts twice in this time without being found out by its replicas' count. */
const RESETS_APART_MS = 60_000;
const GAPS_KEPT = 15;

/** One address's series of a metric at one time. */
export interface Snapshot {
  feed: string;
  at: number;
  series: MetricSample[];
  /** When the process that answered had started, where it says so. */
  startedAt?: number;
  /** Set where the source has been read without this feed: it has counted from nothing since then. */
  newSince?: number;
  /** It is from before the watch began. */
  isPast?: boolean;
}

interface Process {
  at: number;
  values: Map<string, number>;
  isPast?: boolean;
  perMs: number;
  resetAt?: number;
}

interface Feed {
  at: number;
  startedAt?: number;
  processes: Map<number | undefined, Process>;
}

/** Whether a process is known to have run before this time, so that what it has counted may be old. */
export function ranBefore(time: number, startedAt = Infinity): boolean {
  return startedAt < time - CLOCK_SKEW_MS;
}

const keyOf = ({ name, labels }: MetricSample): string =>
  name + JSON.stringify(labels);

/** Turns the snapshots of one metric into counts, through restarts, and knows when they cannot be trusted. */
export class CounterLog {
  readonly steps: Step[] = [];
  /** Its counters fall and rise like those of several processes, which nothing tells apart. */
  jumps = false;
  /** Several processes answer at one address, so some of them may never have been heard. */
  hasWorkers = false;
  /** Whether the counter has had a series. */
  hasSeries = false;
  /** A counter of its name has followed the baseline's load, here or at another service. */
  isProven = false;
  flushMs = 0;
  private readonly feeds = new Map<string, Feed>();
  private readonly waits: number[] = [];
  private readonly unreadValues = new Set<string>();

  constructor(
    public metric: RequestMetric,
    private readonly accepts: (
      labels: Labels,
      metric: RequestMetric,
    ) => boolean,
    readonly foundAt: number,
  ) {}

  get counts(): Count[] {
    return this.flushMs || this.metric.dialect?.isFlushed
      ? spreadFlushes(this.steps, this.flushMs)
      : this.steps;
  }

  get heardAt(): number {
    return Math.max(-Infinity, ...[...this.feeds.values()].map(({ at }) => at));
  }

  get hasTraffic(): boolean {
    return this.steps.some(step => step.routes.length > 0 || step.lateFailures);
  }

  /** How old a feed's newest counts usually get before fresh ones come. */
  get lagMs(): number | undefined {
    return this.waits.toSorted((a, b) => a - b)[this.waits.length >> 1];
  }

  /** For series that are about to be summed by other labels. */
  forgetValues(): void {
    this.feeds.clear();
  }

  /** Where all requests so far had one status that means nothing to us, and they are known to have succeeded. */
  learnSuccess(only?: string): void {
    const [value, another] = this.unreadValues;
    if (
      !value ||
      value !== (only ?? value) ||
      another !== undefined ||
      this.metric.successValue
    )
      return;
    const routes = this.steps.flatMap(step => step.routes);
    if (routes.some(route => route.unknown < route.requests)) return;
    this.metric = { ...this.metric, successValue: value };
    for (const route of routes) route.unknown = 0;
  }

  add(snapshot: Snapshot, now: number): void {
    const { feed: name, at, startedAt, isPast } = snapshot;
    const series = snapshot.series.filter(({ labels }) =>
      this.accepts(labels, this.metric),
    );
    const known = this.feeds.get(name);
    if (at <= (known?.at ?? 0) || series.some(({ value }) => !(value >= 0)))
      return;
    this.hasSeries ||= series.some(each => each.name === this.metric.counter);
    const feed = known ?? { at, startedAt, processes: new Map() };
    const before = known
      ? this.processBefore(known, snapshot)
      : this.processBeforeFirst(snapshot);
    if (known && !before?.isPast) {
      this.waits.push(now - known.at);
      this.waits.splice(0, this.waits.length - GAPS_KEPT);
    }
    const process: Process = {
      values: new Map(),
      perMs: 0,
      ...before,
      at,
      isPast,
    };
    if (before) this.count(name, before, process, series);
    for (const each of series) process.values.set(keyOf(each), each.value);
    feed.processes.set(startedAt, process);
    this.feeds.set(name, Object.assign(feed, { at, startedAt }));
  }

  /** Undefined where a feed's first counts may be of any age. */
  private processBeforeFirst({ at, newSince }: Snapshot): Process | undefined {
    return newSince === undefined
      ? undefined
      : { at: Math.min(newSince, at - 1), values: new Map(), perMs: 0 };
  }

  /** What the answering process had last said. Undefined for a worker that is heard for the first time. */
  private processBefore(
    feed: Feed,
    { startedAt }: Snapshot,
  ): Process | undefined {
    const same = feed.processes.get(startedAt);
    if (startedAt === feed.startedAt) return same;
    if (startedAt === undefined || feed.startedAt === undefined)
      return feed.processes.get(feed.startedAt);
    const hasRestarted =
      !same &&
      startedAt > feed.startedAt + 1000 &&
      startedAt > feed.at - CLOCK_SKEW_MS;
    if (hasRestarted) return { at: feed.at, values: new Map(), perMs: 0 };
    this.hasWorkers = true;
    return same;
  }

  private count(
    feed: string,
    before: Process,
    process: Process,
    series: MetricSample[],
  ): void {
    const counters = series.filter(({ name }) => name === this.metric.counter);
    const earlier = (each: MetricSample): number =>
      before.values.get(keyOf(each)) ?? 0;
    const total = (all: MetricSample[]): number =>
      all.reduce((sum, { value }) => sum + value, 0);
    const elapsedMs = process.at - before.at;
    // A restart resets every counter, even those that have already passed their old value.
    if (counters.some(each => each.value < earlier(each))) {
      this.jumps ||=
        process.at - (before.resetAt ?? -Infinity) < RESETS_APART_MS ||
        total(counters) > 3 * before.perMs * elapsedMs + 50;
      process.resetAt = process.at;
      before.values.clear();
    }
    if (this.jumps) {
      this.steps.length = 0;
      return;
    }
    const growth = series.map(each => ({
      ...each,
      value: Math.max(0, each.value - earlier(each)),
    }));
    const grown = growth.filter(
      ({ name, value }) => name === this.metric.counter && value > 0,
    );
    process.perMs = Math.max(before.perMs, total(grown) / elapsedMs);
    for (const { labels } of grown)
      if (outcomeOf(labels, this.metric) === 'unknown')
        this.unreadValues.add(labels[this.metric.statusLabels[0]] ?? '');
    // The Collector shows a new series as 0, and what it counted only with the flush after.
    const { metric } = this;
    const isFlushed = !!metric.dialect?.isFlushed;
    const late = grown.filter(
      each => isFlushed && before.values.get(keyOf(each)) === 0,
    );
    const lateFailures = late.filter(
      ({ labels }) => outcomeOf(labels, metric) !== 'success',
    );
    const hasNew = counters.some(each => !before.values.has(keyOf(each)));
    this.steps.push({
      feed,
      start: before.at,
      end: process.at,
      moved: grown.length > 0 || (isFlushed && hasNew),
      ...(before.isPast && { isPast: true }),
      ...toCount(
        growth.filter(each => !lateFailures.includes(each)),
        metric,
      ),
      ...(lateFailures.length > 0 && {
        lateFailures: toCount(lateFailures, metric).routes,
      }),
      ...(total(late) - total(lateFailures) > total(grown) / 5 && {
        isMostlyLate: true,
      }),
    });
  }
}
