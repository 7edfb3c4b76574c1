import { PrometheusClient } from '../../prometheus';
import { Clock } from '../../time/Clock';
import { CounterLog } from '../counting/CounterLog';
import { ServiceTraffic } from '../counting/ServiceTraffic';
import { keyOf } from '../discovery/RequestMetric';
import { START_TIME } from '../discovery/Series';
import { Replicas } from '../Replicas';
import { Answers, FEED_LABELS, feedOf, MetricQueries } from './MetricQueries';
import { SearchResult } from './ServiceSearch';
import { Syntax } from './Syntax';

export interface Poll {
  syntax: Syntax;
  signal: AbortSignal;
  /** How far the backend's clock is ahead of the server's. */
  offsetMs: number;
  intervalMs: number;
  /** Whether the metrics that are not chosen are still followed. */
  isChoosing: boolean;
  /** In the server's epoch seconds, for a look at the past. */
  time?: number;
}

/** Brings one service's counters from Prometheus into its logs. */
export class ServicePoller {
  private result?: SearchResult;
  private readonly asked = new WeakMap<CounterLog, string>();

  constructor(
    private readonly traffic: ServiceTraffic,
    private readonly client: PrometheusClient,
    private readonly clock: Clock,
    private readonly replicas?: Replicas,
  ) {}

  /** `searchedAt` is when the search before this one ran. */
  follow(result: SearchResult, searchedAt?: number): void {
    this.result = result;
    this.traffic.isPresent ||= result.isPresent;
    for (const log of this.traffic.offer(result, this.clock.now()))
      if (searchedAt !== undefined && log.metric.mayBeFlushed)
        log.wasAbsentAt(searchedAt);
  }

  async poll(poll: Poll): Promise<void> {
    const { traffic, result } = this;
    const { syntax, signal, time, offsetMs } = poll;
    const { server, client } = traffic.views;
    const logs = poll.isChoosing
      ? traffic.logs
      : [...(server?.logs ?? []), ...(client?.logs ?? [])];
    const metrics = logs.map(log => ({
      log,
      key: keyOf(log.metric),
      asking: new MetricQueries(log.metric, syntax),
    }));
    const byFeed = syntax.by(FEED_LABELS);
    const up = result?.scraped && syntax.select('up', result.scraped);
    const answers = await this.client.instantAll(
      {
        ...(up && {
          // `timestamp(up == 1)` would give the time of evaluation, so the filter comes after it.
          up: `max ${byFeed} (timestamp(${up}) and ${up} == 1)`,
          started: `max ${byFeed} (${syntax.select(
            START_TIME,
            result.scraped!,
          )})`,
        }),
        ...(result?.queue && {
          queue: `max(${syntax.select(undefined, result.queue)})`,
        }),
        ...Object.fromEntries(
          metrics.flatMap(({ key, asking }) =>
            Object.entries(asking.queries).map(([name, query]) => [
              `${key} ${name}`,
              query,
            ]),
          ),
        ),
      },
      signal,
      time,
    );
    const now = this.clock.now();
    const started = new Map(
      answers('started').map(({ labels, value }) => [
        feedOf(labels),
        (value ?? 0) * 1000 || undefined,
      ]),
    );
    for (const { log, key, asking } of metrics) {
      const text = JSON.stringify(asking.queries);
      if ((this.asked.get(log) ?? text) !== text) log.forgetValues();
      this.asked.set(log, text);
      const snapshots = asking.snapshots(name => answers(`${key} ${name}`));
      const isScraped =
        !log.metric.mayBeFlushed && !log.metric.dialect?.namedBy;
      // A replica that has served nothing yet has no series, and its first counts are news.
      const unused = (isScraped ? answers('up') : [])
        .map(({ labels, value }) => ({
          feed: feedOf(labels),
          at: value! * 1000,
          series: [],
        }))
        .filter(
          ({ feed }) => !snapshots.some(snapshot => snapshot.feed === feed),
        );
      for (const { at, ...snapshot } of [...snapshots, ...unused])
        log.add(
          {
            ...snapshot,
            at: at + offsetMs,
            startedAt: started.get(snapshot.feed),
            isPast: time !== undefined,
          },
          now,
        );
    }
    if (time !== undefined) return;
    const [queue] = answers('queue');
    if (queue) traffic.queueLag = { value: queue.value, at: now };
    if (up) this.noteScrapes(answers, poll, now);
  }

  private noteScrapes(
    answers: Answers,
    { offsetMs, intervalMs }: Poll,
    now: number,
  ): void {
    const { traffic, replicas } = this;
    const times = answers('up').map(({ value }) => value! * 1000 + offsetMs);
    const newest = Math.max(...times);
    const heard = times.filter(
      at => newest - at <= 2 * intervalMs + 2000,
    ).length;
    const ready =
      replicas?.ready.length ??
      traffic.peer.deployment.replicas.filter(each => each.ready).length;
    if (heard < ready) void replicas?.refresh();
    traffic.isPresent ||= now - newest < 300_000;
    traffic.absence = {
      problem: `${this.client.label} has a target for ${traffic.id}, and its scrapes fail.`,
      remedy: "See the target's error in Prometheus.",
    };
    traffic.silentReplicas =
      heard < ready
        ? {
            problem: `${this.client.label} scrapes only ${heard} of the ${ready} ready replicas of ${traffic.id}.`,
            remedy:
              'Have it scrape every replica at an address of its own, and see that those scrapes succeed.',
          }
        : undefined;
  }
}
