import { Tally } from '@faultline/core';
import {
  Reading,
  ServiceSignal,
  SignalDiscovery,
  SignalTiming,
  TrafficCounts,
} from '@faultline/plugin-chaos-common';
import {
  SentLoad,
  SignalRequest,
  Signals,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { Clock } from '../../time/Clock';
import { peerNames } from '../discovery/peerNames';
import { toFoundMetric } from '../discovery/RequestMetric';
import { countsOf } from './chooseView';
import { CounterLog } from './CounterLog';
import { describeSignal } from './describeSignal';
import { flushPeriodMs, USUAL_FLUSH_MS } from './flushes';
import { ServiceTraffic } from './ServiceTraffic';
import { toReading } from './toReading';

/** OpenTelemetry's SDKs send their spans in batches, this far apart. */
const SPAN_BATCH_SECONDS = 5;
const FLUSH_PATIENCE_MS = USUAL_FLUSH_MS + 15_000;
const LEAST_WINDOW_SECONDS = 5;
/** So many requests at once are a batch, and not a moment of sparse traffic. */
const LEAST_BATCH = 10;

/** Each SDK pushes at its own interval, which its own counts show once they are busy enough. */
function hasOwnPeriod({ metric, steps }: CounterLog): boolean {
  return (
    metric.mayBeFlushed &&
    !metric.dialect?.isFlushed &&
    steps.some(step => !step.isPast && Tally.of([step]).requests >= LEAST_BATCH)
  );
}

/** Gets snapshots from one kind of source into the logs of these services. */
export interface TrafficReader {
  /** The source, as a sentence names it. */
  readonly label: string;
  /** The time between scrapes, as far as it is known before any has been watched. */
  readonly intervalMs: number;
  /** Whether a collector may bring counts of a service that has none yet. */
  readonly hasCollector: boolean;
  /** Whether a proxy may. */
  readonly hasProxy: boolean;
  /** `isSearching` is true while newly found metrics can still be chosen. */
  read(signal: AbortSignal, isSearching: boolean): Promise<void>;
}

export interface WatchOptions {
  clock: Clock;
  windowSeconds?: number;
  readerFor(services: ServiceTraffic[]): TrafficReader;
}

/** Finds each service's request metrics, checks them against the baseline's load, and counts by them. */
export class TrafficWatch implements SignalWatch {
  private readonly services: ServiceTraffic[];
  private readonly reader: TrafficReader;
  private readonly startedAt: number;
  private confirmedAt?: number;
  private timing!: SignalTiming;

  constructor(
    private readonly request: SignalRequest,
    private readonly options: WatchOptions,
  ) {
    const { services, path, consumer } = request;
    const callee = {
      names: peerNames(request),
      isOnlyCallee: !!path?.isOnlyCallee,
    };
    this.services = services.map(peer => {
      const isCaller = path?.from.some(
        ({ service }) => service === peer.service.id,
      );
      return new ServiceTraffic(
        peer,
        isCaller ? callee : undefined,
        consumer?.broker === peer.service.id ? consumer.queues : undefined,
      );
    });
    this.reader = options.readerFor(this.services);
    this.startedAt = options.clock.now();
    this.choose();
  }

  async read(signal: AbortSignal): Promise<Signals> {
    const { clock } = this.options;
    const isSearching = clock.now() - (this.confirmedAt ?? Infinity) < 5000;
    await this.reader.read(signal, isSearching);
    if (this.confirmedAt === undefined) this.choose();
    else for (const traffic of this.services) traffic.widen();
    return {
      services: Object.fromEntries(
        this.services.map(traffic => [traffic.id, this.readingOf(traffic)]),
      ),
      path: this.readingIn(this.pathLogs),
    };
  }

  counts(): TrafficCounts {
    const { pathLogs } = this;
    return {
      services: Object.fromEntries(
        this.services.map(({ id, views }) => [
          id,
          countsOf(views.server?.logs ?? []),
        ]),
      ),
      path: countsOf(pathLogs),
    };
  }

  confirm(load?: SentLoad): SignalDiscovery {
    this.confirmedAt = this.options.clock.now();
    this.choose(load);
    return { ...this.describe(0, load), waitingFor: this.waitingFor(load) };
  }

  /** What has been found so far. Counts of up to `maxAgeSeconds` may be merely late, until the baseline tells. */
  describe(maxAgeSeconds: number, load?: SentLoad): SignalDiscovery {
    const [pathLog] = this.pathLogs;
    return {
      services: this.services.map(traffic =>
        this.signalOf(traffic, maxAgeSeconds, load),
      ),
      path: pathLog && toFoundMetric(pathLog.metric),
      pathMayAppear:
        !pathLog && this.services.some(traffic => traffic.mayCountCalls),
      timing: this.timing,
    };
  }

  private get pathLogs(): CounterLog[] {
    return this.services.flatMap(({ views }) => views.client?.logs ?? []);
  }

  private get chosenLogs(): CounterLog[] {
    return this.services
      .flatMap(({ views }) => views.server?.logs ?? [])
      .concat(this.pathLogs);
  }

  /** One collector flushes all of a metric's services alike, so the busiest of them tells for all. */
  private flushPeriodOf(own: CounterLog): number | undefined {
    const { metric } = own;
    if (!metric.mayBeFlushed) return 0;
    if (hasOwnPeriod(own)) return flushPeriodMs(own.steps);
    const periods = this.services
      .flatMap(traffic => traffic.logs)
      .filter(
        log => log.metric.mayBeFlushed && log.metric.counter === metric.counter,
      )
      .flatMap(log => flushPeriodMs(log.steps) ?? []);
    return periods.length > 0 ? Math.min(...periods) : undefined;
  }

  private choose(load?: SentLoad): void {
    const periods = new Map<CounterLog | string, number | undefined>();
    for (const log of this.services.flatMap(traffic => traffic.logs)) {
      const key = hasOwnPeriod(log)
        ? log
        : `${log.metric.mayBeFlushed} ${log.metric.counter}`;
      if (!periods.has(key)) periods.set(key, this.flushPeriodOf(log));
      log.flushMs =
        periods.get(key) ??
        (log.metric.dialect?.isFlushed ? USUAL_FLUSH_MS : 0);
    }
    const loaded = this.services.filter(({ id }) => load?.rates[id]);
    for (const traffic of loaded)
      traffic.choose({ since: load!.since, rate: load!.rates[traffic.id] });
    // An organisation's own metric is often the same in all of its services.
    const proven = loaded.flatMap(({ views: { server } }) =>
      server?.comparison?.holdsLoad ? server.logs : [],
    );
    for (const traffic of this.services.filter(
      each => !loaded.includes(each),
    )) {
      for (const log of traffic.logs) {
        const twin = proven.find(
          ({ metric }) => metric.counter === log.metric.counter,
        );
        log.isProven = !!twin;
        if (twin?.metric.successValue)
          log.learnSuccess(twin.metric.successValue);
      }
      traffic.choose();
    }
    this.timing = this.measureTiming();
  }

  private measureTiming(): SignalTiming {
    const logs = this.chosenLogs;
    const flushSeconds = Math.max(0, ...logs.map(log => log.flushMs)) / 1000;
    const lagSeconds =
      Math.max(
        logs.length > 0 ? 1000 : this.reader.intervalMs,
        ...logs.map(log => this.lagMsOf(log) + log.flushMs),
      ) / 1000;
    const delaySeconds = Math.max(
      Math.min(flushSeconds, SPAN_BATCH_SECONDS),
      ...this.services.map(({ views: { server } }) =>
        server?.logs[0].metric.mayBeFlushed
          ? server.comparison?.delaySeconds ?? 0
          : 0,
      ),
    );
    return {
      windowSeconds: Math.max(
        this.options.windowSeconds ?? LEAST_WINDOW_SECONDS,
        Math.round(lagSeconds),
      ),
      lagSeconds: Math.round(lagSeconds),
      delaySeconds: Math.round(delaySeconds),
      counted: true,
    };
  }

  private lagMsOf(log: CounterLog): number {
    return log.lagMs ?? this.reader.intervalMs;
  }

  private waitingFor(load?: SentLoad): string | undefined {
    const now = this.options.clock.now();
    const since = load?.since ?? this.startedAt;
    const awaitsFlush = this.chosenLogs.some(log => {
      const movedAt = log.steps.findLast(step => step.moved)?.end ?? 0;
      return (
        this.flushPeriodOf(log) === undefined &&
        now - Math.max(since, movedAt) < FLUSH_PATIENCE_MS + this.lagMsOf(log)
      );
    });
    if (awaitsFlush) return `fresh counts in ${this.reader.label}`;
    const late = this.services.find(traffic => {
      const { server } = traffic.views;
      const isUnconfirmed =
        load?.rates[traffic.id] &&
        !server?.comparison?.holdsLoad &&
        !server?.logs.some(log => log.hasWorkers);
      const lacksStep = server?.logs.some(
        log =>
          log.hasSeries &&
          !log.counts.some(
            ({ start, overlaps }) =>
              !overlaps &&
              start >= since + (this.timing.delaySeconds ?? 0) * 1000,
          ) &&
          now - log.foundAt < 4 * (this.lagMsOf(log) + log.flushMs),
      );
      return lacksStep || (isUnconfirmed && !this.hasCaughtUp(traffic, since));
    });
    return late && `${this.reader.label} to count the requests to ${late.id}`;
  }

  private hasCaughtUp({ views }: ServiceTraffic, since: number): boolean {
    const mayBeLate = views.server
      ? views.server.logs[0].metric.mayBeFlushed
      : this.reader.hasCollector;
    const patienceMs =
      (3 * this.timing.lagSeconds + 3) * 1000 +
      (mayBeLate ? FLUSH_PATIENCE_MS : 0);
    return this.options.clock.now() - since >= patienceMs;
  }

  private ageSecondsOf(logs: CounterLog[]): number {
    const heardAt = Math.max(-Infinity, ...logs.map(log => log.heardAt));
    return Math.max(0, this.options.clock.now() - heardAt) / 1000;
  }

  /** How long a source may be silent before its last counts no longer speak for the present. */
  private patienceSeconds(logs: CounterLog[]): number {
    const lagMs = Math.max(0, ...logs.map(log => this.lagMsOf(log)));
    return Math.max(LEAST_WINDOW_SECONDS, (1.5 * lagMs) / 1000 + 2);
  }

  private readingIn(logs: CounterLog[]): Reading | null {
    const ageSeconds = this.ageSecondsOf(logs);
    const patienceSeconds = this.patienceSeconds(logs);
    if (ageSeconds > patienceSeconds) return null;
    const flushMs = Math.max(...logs.map(log => log.flushMs));
    return toReading(logs, {
      windowMs: (this.options.windowSeconds ?? LEAST_WINDOW_SECONDS) * 1000,
      liveSince:
        this.options.clock.now() - patienceSeconds * 1000 - 1.25 * flushMs,
      ageSeconds,
    });
  }

  private readingOf(traffic: ServiceTraffic): Reading | null {
    const { views, queueLag, uncountedReplicas } = traffic;
    const logs = views.server?.logs ?? [];
    const lagAge = (this.options.clock.now() - (queueLag?.at ?? 0)) / 1000;
    const queue = lagAge <= this.patienceSeconds(logs) && {
      queueLag: queueLag!.value,
    };
    if (logs.length === 0) {
      // A consumer may have a backlog and no requests at all.
      const none = { errorRate: null, p95Ms: null, p99Ms: null, partial: true };
      return queue
        ? { ...none, ...queue, requestRate: 0, ageSeconds: lagAge }
        : null;
    }
    const reading = this.readingIn(logs);
    const isPartial = logs.some(log => log.hasWorkers) || uncountedReplicas;
    return (
      reading && { ...reading, ...queue, ...(isPartial && { partial: true }) }
    );
  }

  private signalOf(
    traffic: ServiceTraffic,
    maxAgeSeconds: number,
    load?: SentLoad,
  ): ServiceSignal {
    const logs = traffic.views.server?.logs ?? [];
    const ageSeconds = this.ageSecondsOf(logs);
    const patienceSeconds = this.patienceSeconds(logs);
    const { label, hasCollector, hasProxy } = this.reader;
    return describeSignal(traffic, {
      source: label,
      reading: this.readingOf(traffic),
      ageSeconds,
      isStale: ageSeconds > Math.max(patienceSeconds, maxAgeSeconds),
      mayAppear: traffic.isPresent || hasCollector || hasProxy,
      hasCaughtUp: !!load && this.hasCaughtUp(traffic, load.since),
      correction: this.request.corrections?.[traffic.id],
    });
  }
}
