import { Environment, SignalRequest } from '@faultline/plugin-chaos-node';
import pLimit from 'p-limit';
import { escapeRegex } from '../../../promql/promql';
import { PrometheusClient } from '../PrometheusClient';
import { Clock } from '../../../time/Clock';
import { USUAL_FLUSH_MS } from '../../../signals/counting/flushes';
import { ServiceTraffic } from '../../../signals/counting/ServiceTraffic';
import { TrafficReader } from '../../../signals/counting/TrafficWatch';
import { Labels } from '../../../signals/discovery/MetricSample';
import { SearchSettings } from '../../../signals/readSearchSettings';
import { Replicas } from '../../../signals/Replicas';
import { Poll, ServicePoller } from './ServicePoller';
import { ServiceSearch } from './ServiceSearch';
import { Syntax } from './Syntax';

const CONCURRENT_QUERIES = 6;
const SEARCH_EVERY_MS = 3000;
const QUIET_SEARCH_EVERY_MS = 10_000;
const SEARCH_TIMEOUT_MS = 15_000;
const LONGEST_POLL_MS = 3000;

export interface ReaderOptions extends SearchSettings {
  client: PrometheusClient;
  clock: Clock;
  syntaxOf(signal: AbortSignal): Promise<Syntax>;
  environment?: Environment;
  corrections: SignalRequest['corrections'];
  portOf(id: string): number | undefined;
  /** Stands until the samples tell the real one. */
  intervalMs: number;
  collectorUp?: string;
}

interface Followed {
  traffic: ServiceTraffic;
  search: ServiceSearch;
  poller: ServicePoller;
  searchedAt?: number;
  /** It was searched after its counters had moved, so it has shown all that it will. */
  isSettled?: boolean;
}

/** Searches Prometheus for each service, and polls what it finds. */
export class PrometheusReader implements TrafficReader {
  readonly label: string;
  hasCollector = false;
  hasProxy = false;
  private readonly followed: Followed[];
  private readonly limit = pLimit(CONCURRENT_QUERIES);
  private readonly intervalsByJob = new Map<string, number | undefined>();
  private started?: Pick<Poll, 'syntax' | 'offsetMs'>;
  private polledAt = -Infinity;
  private isSearching = false;
  private hasChosen = false;

  constructor(
    services: ServiceTraffic[],
    private readonly options: ReaderOptions,
  ) {
    const { client, clock, environment, corrections, portOf } = options;
    this.label = client.label;
    this.followed = services.map(traffic => {
      const { peer, id } = traffic;
      traffic.absence = {
        problem: `${client.label} has no series and no scrape that names ${id}.`,
        remedy:
          "Have Prometheus scrape it, add the name that it has there to its entity's faultline/aliases, or correct labels, serviceName or matchers in the environment's signals.",
      };
      return {
        traffic,
        search: new ServiceSearch(peer, client, {
          ...options,
          environment: environment?.name ?? '',
          port: portOf(id),
          correction: corrections?.[id],
        }),
        poller: new ServicePoller(
          traffic,
          client,
          clock,
          environment && new Replicas(peer, environment, clock),
        ),
      };
    });
  }

  get intervalMs(): number {
    const known = [...this.intervalsByJob.values()].flatMap(ms => ms ?? []);
    return known.length > 0 ? Math.max(...known) : this.options.intervalMs;
  }

  async read(signal: AbortSignal, isSearching: boolean): Promise<void> {
    const now = this.options.clock.now();
    const started = (this.started ??= await this.start(signal));
    const isChoosing = isSearching || !this.hasChosen;
    this.hasChosen ||= isSearching;
    if (this.hasChosen) void this.searchAgain(started.syntax, isChoosing);
    const shortestMs = Math.min(
      ...[...this.intervalsByJob.values()].map(ms => ms ?? 0),
      this.intervalMs,
    );
    if (now - this.polledAt < Math.min(shortestMs / 10, LONGEST_POLL_MS) - 100)
      return;
    await this.pollAll({ ...started, signal, isChoosing });
    this.polledAt = now;
  }

  private async start(
    signal: AbortSignal,
  ): Promise<Pick<Poll, 'syntax' | 'offsetMs'>> {
    const { client, clock, where, collectorUp } = this.options;
    const syntax = await this.options.syntaxOf(signal);
    const select = (
      name: string | undefined,
      label?: string,
      pattern = '',
    ): string =>
      syntax.select(name, [...(label ? [{ label, pattern }] : []), ...where]);
    const askedAt = clock.now();
    const answers = await client.instantAll(
      {
        time: 'vector(time())',
        // A collector's page is empty until its first flush.
        collector: `count(${
          collectorUp ?? select('up', 'job', '.*(otel|collector|alloy|tempo).*')
        } == 1 or (${select('scrape_samples_scraped')} == 0 and ${select(
          'up',
        )} == 1))`,
        proxy: `count(${select(
          undefined,
          '__name__',
          'traefik_config_reloads_total|nginx_ingress_controller_build_info|istio_build',
        )})`,
      },
      signal,
    );
    const time = answers('time')[0]?.value ?? askedAt / 1000;
    const offsetMs = askedAt - time * 1000;
    this.hasCollector = answers('collector').length > 0;
    this.hasProxy = answers('proxy').length > 0;
    await Promise.all(
      this.followed.map(each =>
        this.limit(() => this.search(each, syntax, signal)),
      ),
    );
    const logs = this.followed.flatMap(({ traffic }) => traffic.logs);
    const isFlushed = logs.some(log => log.metric.dialect?.isFlushed);
    this.hasCollector ||= isFlushed;
    // A count needs two snapshots, and the first read is to give one.
    const pastMs =
      Math.max(5000, 2 * this.intervalMs) + (isFlushed ? USUAL_FLUSH_MS : 0);
    await this.pollAll({
      syntax,
      offsetMs,
      signal,
      isChoosing: true,
      time: time - pastMs / 1000,
    });
    return { syntax, offsetMs };
  }

  private async pollAll(poll: Omit<Poll, 'intervalMs'>): Promise<void> {
    const { intervalMs } = this;
    await Promise.all(
      this.followed.map(({ poller }) =>
        this.limit(() => poller.poll({ ...poll, intervalMs })),
      ),
    );
  }

  /** Most libraries make a series with its first request, so the baseline brings metrics that were not there. For a quiet service, so may the fault. */
  private async searchAgain(
    syntax: Syntax,
    isChoosing: boolean,
  ): Promise<void> {
    if (this.isSearching) return;
    this.isSearching = true;
    for (const each of this.followed) {
      const sinceMs = this.options.clock.now() - each.searchedAt!;
      const isDue = isChoosing
        ? !each.isSettled && sinceMs >= SEARCH_EVERY_MS
        : each.traffic.isQuiet && sinceMs >= QUIET_SEARCH_EVERY_MS;
      // A source that is down shows in the next poll.
      if (isDue)
        await this.search(
          each,
          syntax,
          AbortSignal.timeout(SEARCH_TIMEOUT_MS),
        ).catch(() => {});
    }
    this.isSearching = false;
  }

  private async search(
    followed: Followed,
    syntax: Syntax,
    signal: AbortSignal,
  ): Promise<void> {
    const { traffic, search, poller } = followed;
    const searchedAt = this.options.clock.now();
    const { server } = traffic.views;
    const hasMoved =
      server?.comparison?.holdsLoad ??
      !!server?.logs.some(log =>
        log.steps.some(step => !step.isPast && step.routes.length > 0),
      );
    const result = await search.run(syntax, signal, hasMoved);
    poller.follow(result, followed.searchedAt);
    Object.assign(followed, { searchedAt, isSettled: hasMoved });
    if (result.example)
      await this.measureInterval(result.example, syntax, signal);
  }

  private async measureInterval(
    example: Labels,
    syntax: Syntax,
    signal: AbortSignal,
  ): Promise<void> {
    const { __name__: name, ...labels } = example;
    const job = labels.job ?? '';
    if (!name || this.intervalsByJob.get(job)) return;
    const exactly = Object.entries(labels).map(([label, value = '']) => ({
      label,
      pattern: escapeRegex(value),
    }));
    const [times = []] = await this.options.client.sampleTimes(
      `${syntax.select(name, [...exactly, ...this.options.where])}[5m]`,
      signal,
    );
    const gaps = times
      .slice(1)
      .map((at, index) => at - times[index])
      .sort((a, b) => a - b);
    this.intervalsByJob.set(job, gaps[gaps.length >> 1]);
  }
}
