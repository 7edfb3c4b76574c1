import { PrometheusClient, PrometheusSample } from '../PrometheusClient';
import { Clock } from '../../../time/Clock';
import { CounterLog, ranBefore } from '../../../signals/counting/CounterLog';
import { ServiceTraffic } from '../../../signals/counting/ServiceTraffic';
import { queueSelections } from '../../../signals/discovery/backlog';
import { keyOf } from '../../../signals/discovery/RequestMetric';
import { Matcher, START_TIME } from '../../../signals/discovery/MetricSample';
import { Replicas } from '../../../signals/Replicas';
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

function lagQuery(
  syntax: Syntax,
  gauges: Matcher[],
  queues?: string[],
): string {
  const select = (more: Matcher[]): string =>
    syntax.select(undefined, [...gauges, ...more]);
  return queues
    ? queueSelections(queues)
        .map(own => `max(sum by (__name__) (${select(own)}))`)
        .join(' or ')
    : `max(${select([])})`;
}

/** Brings one service's counters from Prometheus into its logs. */
export class ServicePoller {
  private result?: SearchResult;
  private readonly asked = new WeakMap<CounterLog, string>();
  /** For a log that has not been polled yet: when a search last missed its metric. */
  private readonly missedAt = new WeakMap<CounterLog, number>();
  /** The scrape jobs that have brought each metric. A sidecar's scrape says nothing of the application's. */
  private readonly jobs = new WeakMap<CounterLog, Set<string>>();
  private hasPolled = false;

  constructor(
    private readonly traffic: ServiceTraffic,
    private readonly client: PrometheusClient,
    private readonly clock: Clock,
    private readonly replicas?: Replicas,
  ) {}

  /** `searchedAt` is when the search before this one ran. */
  follow(result: SearchResult, searchedAt?: number): void {
    const before = this.result;
    this.result = result;
    this.traffic.isPresent ||= result.isPresent;
    for (const log of this.traffic.offer(result, this.clock.now())) {
      const { counter, mayBeFlushed } = log.metric;
      // What comes back after a failed scrape is not new.
      const wasMissing =
        (mayBeFlushed || before?.isPresent) &&
        !before?.choices.some(({ name }) => name === counter);
      if (searchedAt !== undefined && wasMissing)
        this.missedAt.set(log, searchedAt);
    }
  }

  async poll(poll: Poll): Promise<void> {
    const { traffic, result } = this;
    const { syntax, signal, time, offsetMs } = poll;
    const { server, client } = traffic.views;
    const logs = poll.isChoosing
      ? traffic.logs
      : [
          ...(traffic.isQuiet ? traffic.logsOf('server') : server!.logs),
          ...(client?.logs ?? []),
        ];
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
          queue: lagQuery(syntax, result.queue, traffic.queues),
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
      // Once the same question has been answered without a process, all that it shows is news.
      const isFollowed = this.hasPolled && this.asked.get(log) === text;
      const missedAt = this.missedAt.get(log);
      this.asked.set(log, text);
      this.missedAt.delete(log);
      const snapshots = asking.snapshots(name => answers(`${key} ${name}`));
      const isScraped =
        !log.metric.mayBeFlushed && !log.metric.dialect?.namedBy;
      const jobs = this.jobs.get(log) ?? new Set();
      this.jobs.set(log, jobs);
      for (const { labels } of answers(`${key} time`))
        if (result?.jobs.includes(labels.job)) jobs.add(labels.job);
      // A replica that has served nothing yet has no series, and its first counts are news.
      const unused = (isScraped ? this.scrapesOf(log, answers) : [])
        .map(({ labels, value }) => ({
          feed: feedOf(labels),
          at: value! * 1000,
          series: [],
        }))
        .filter(
          ({ feed }) => !snapshots.some(snapshot => snapshot.feed === feed),
        );
      for (const snapshot of [...snapshots, ...unused]) {
        const at = snapshot.at + offsetMs;
        const startedAt = started.get(snapshot.feed);
        const isNew =
          missedAt !== undefined ||
          (isFollowed && !ranBefore(log.foundAt, startedAt));
        const since = Math.min(
          at - poll.intervalMs,
          missedAt ?? Math.max(log.foundAt, startedAt ?? at),
        );
        log.add(
          {
            ...snapshot,
            at,
            startedAt,
            isPast: time !== undefined,
            newSince: isNew ? since : undefined,
          },
          now,
        );
      }
    }
    if (time !== undefined) return;
    this.hasPolled = true;
    const [queue] = answers('queue');
    if (queue) traffic.queueLag = { value: queue.value, at: now };
    if (up) this.noteScrapes(answers, poll, now);
  }

  private scrapesOf(
    log: CounterLog | undefined,
    answers: Answers,
  ): PrometheusSample[] {
    const jobs = log && this.jobs.get(log);
    return answers('up').filter(
      ({ labels }) => !jobs?.size || jobs.has(labels.job),
    );
  }

  private noteScrapes(
    answers: Answers,
    { offsetMs, intervalMs }: Poll,
    now: number,
  ): void {
    const { traffic, replicas } = this;
    const log = traffic.views.server?.logs[0];
    const times = this.scrapesOf(log, answers).map(
      ({ value }) => value! * 1000 + offsetMs,
    );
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
