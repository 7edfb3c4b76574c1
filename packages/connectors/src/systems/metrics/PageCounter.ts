import { SignalRequest } from '@faultline/plugin-chaos-node';
import { Clock } from '../../time/Clock';
import { CounterLog, ranBefore } from '../../signals/counting/CounterLog';
import { ServiceTraffic } from '../../signals/counting/ServiceTraffic';
import { backlogsIn } from '../../signals/discovery/backlog';
import { DIALECTS } from '../../signals/discovery/dialects';
import { Families } from '../../signals/discovery/Families';
import { FindOptions } from '../../signals/discovery/findMetrics';
import {
  findUnder,
  Found,
  mergeFound,
} from '../../signals/discovery/findUnder';
import { identitiesOf } from '../../signals/discovery/identities';
import { separateNamesakes } from '../../signals/discovery/separateNamesakes';
import { matching } from '../../signals/discovery/MetricSample';
import { SearchSettings } from '../../signals/readSearchSettings';
import { REFRESH_MS } from '../../signals/Replicas';
import { Page } from './parseExposition';
import { SeriesIndex } from './SeriesIndex';

const PROXY_FAMILY = /^(traefik|istio|nginx_ingress|hubble|traces)_/;
const OWN_DIALECTS = DIALECTS.filter(dialect => !dialect.namedBy);

export interface PageOptions extends SearchSettings {
  clock: Clock;
  environment: string;
  corrections: SignalRequest['corrections'];
}

interface Received {
  feed: string;
  at: number;
  page: Page;
  index: SeriesIndex;
  /** Absent for a page that belongs to no one service. */
  owner?: ServiceTraffic;
  isProxy: boolean;
  /** When a process that is first seen on this page had counted nothing yet. */
  newSince?: number;
}

/** Finds the services' metrics on pages, their own and those of proxies and collectors, and counts them. */
export class PageCounter {
  private readonly latest = new Map<string, Received>();
  private startedAt?: number;

  constructor(
    private readonly services: ServiceTraffic[],
    private readonly options: PageOptions,
  ) {}

  get hasProxy(): boolean {
    return [...this.latest.values()].some(({ isProxy }) => isProxy);
  }

  /** `isNew` is for a replica that was not there when the watch began. */
  add(feed: string, page: Page, owner?: ServiceTraffic, isNew = false): void {
    const now = this.options.clock.now();
    const names = [
      ...page.announced,
      ...page.gauges,
      ...page.series.map(({ name }) => name),
    ];
    const isProxy = names.some(name => PROXY_FAMILY.test(name));
    const before = new Map(this.latest);
    this.startedAt ??= now;
    const bornAt =
      isNew && !ranBefore(this.startedAt, page.startedAt)
        ? Math.max(this.startedAt, page.startedAt ?? now - REFRESH_MS)
        : undefined;
    const newSince = owner ? bornAt : before.get(feed)?.at;
    const received = {
      feed,
      at: now,
      page,
      index: new SeriesIndex(page.series),
      owner,
      isProxy,
      newSince,
    };
    const earlier = before.get(feed)?.page;
    this.latest.set(feed, received);
    const hasChanged =
      earlier?.series.length !== page.series.length ||
      earlier.announced.length !== page.announced.length;
    for (const traffic of owner && !isProxy ? [owner] : this.services) {
      // A metric that is new on a page has grown from nothing since that page was last seen.
      for (const log of hasChanged
        ? traffic.offer(this.search(traffic), now)
        : [])
        for (const each of before.values())
          this.count(log, traffic, { ...each, newSince: undefined });
      for (const log of traffic.logs) this.count(log, traffic, received);
    }
    if (owner) this.readQueueLag(owner, now);
  }

  private search(traffic: ServiceTraffic): Found {
    const options = {
      ...this.options.find,
      correction: this.options.corrections?.[traffic.id],
    };
    const received = [...this.latest.values()];
    const own = received
      .filter(({ owner }) => owner === traffic)
      .map(({ page }) => page);
    const families = new Families(
      own.flatMap(page => page.series),
      own.flatMap(page => page.announced),
      new Set(own.flatMap(page => [...page.gauges])),
    );
    const itself = {
      dialects: OWN_DIALECTS,
      isOwn: true,
      where: [],
      mayBeFlushed: false,
    };
    return mergeFound([
      findUnder(itself, families, options),
      ...received
        .filter(({ owner, isProxy }) => !owner || isProxy)
        .flatMap(each => this.searchShared(traffic, each, options)),
    ]);
  }

  private searchShared(
    { peer }: ServiceTraffic,
    { page, index, owner }: Received,
    options: FindOptions,
  ): Found[] {
    const { naming, environment } = this.options;
    return identitiesOf(peer, index.labels, naming)
      .filter(identity => !owner || !identity.isOwn)
      .flatMap((identity): Found[] => {
        const named = [identity.matcher, ...this.options.where];
        const series = index.pick(named);
        if (series.length === 0) return [];
        const { where, ...separation } = separateNamesakes(
          series.map(({ labels }) => labels),
          {
            deployment: peer.deployment,
            environment,
            namespaceLabel:
              naming.namespaceLabel ?? identity.dialects[0].namespaceLabel,
            isScrapedItself: false,
            resources: page.series
              .filter(({ name }) => name === 'target_info')
              .map(({ labels }) => labels),
          },
        );
        if (!where) return [{ metrics: [], choices: [], ...separation }];
        const isOurs = matching(where);
        return [
          findUnder(
            {
              ...identity,
              where: [...named, ...where],
              mayBeFlushed: identity.isOwn,
            },
            new Families(
              series.filter(({ labels }) => isOurs(labels)),
              [],
              page.gauges,
            ),
            options,
          ),
        ];
      });
  }

  private count(
    log: CounterLog,
    traffic: ServiceTraffic,
    { feed, at, page, index, owner, isProxy, newSince }: Received,
  ): void {
    const { counter, histogram, where, dialect } = log.metric;
    const isItsPage = dialect?.namedBy ? isProxy : owner === traffic;
    if (owner && !isItsPage) return;
    const names = [
      counter,
      `${histogram?.name}_sum`,
      `${histogram?.name}_bucket`,
    ];
    const series = index.pick(where).filter(({ name }) => names.includes(name));
    // The processes on a collector's page push, and restart, each in its own time.
    const byProcess = Map.groupBy(series, ({ labels }) =>
      owner ? '' : labels.instance ?? '',
    );
    if (byProcess.size === 0) byProcess.set('', []);
    for (const [instance, own] of byProcess)
      log.add(
        {
          feed: feed + instance,
          at,
          series: own,
          startedAt: page.startedAt,
          newSince,
        },
        at,
      );
  }

  private readQueueLag(traffic: ServiceTraffic, now: number): void {
    const gauges = [...this.latest.values()]
      .filter(({ owner, at }) => owner === traffic && now - at < 5000)
      .flatMap(({ page }) => page.series)
      .filter(({ name }) => this.options.queueLagMetrics.includes(name));
    const values = traffic.queues
      ? backlogsIn(gauges, traffic.queues)
      : gauges.map(({ value }) => value);
    const lag = Math.max(...values);
    if (values.length > 0)
      traffic.queueLag = { value: Number.isFinite(lag) ? lag : null, at: now };
  }
}
