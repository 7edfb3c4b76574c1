import { SignalRequest } from '@faultline/plugin-chaos-node';
import { Clock } from '../../time/Clock';
import { CounterLog } from '../counting/CounterLog';
import { ServiceTraffic } from '../counting/ServiceTraffic';
import { DIALECTS } from '../discovery/dialects';
import { Families } from '../discovery/Families';
import { FindOptions } from '../discovery/findMetrics';
import { findUnder, Found, mergeFound } from '../discovery/findUnder';
import { identitiesOf } from '../discovery/identities';
import { separateNamesakes } from '../discovery/separateNamesakes';
import { labelsOf, matching } from '../discovery/Series';
import { SearchSettings } from '../readSearchSettings';
import { Page } from './parseExposition';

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
  /** Absent for a page that belongs to no one service. */
  owner?: ServiceTraffic;
  isProxy: boolean;
}

/** Finds the services' metrics on pages, their own and those of proxies and collectors, and counts them. */
export class PageCounter {
  private readonly latest = new Map<string, Received>();

  constructor(
    private readonly services: ServiceTraffic[],
    private readonly options: PageOptions,
  ) {}

  get hasProxy(): boolean {
    return [...this.latest.values()].some(({ isProxy }) => isProxy);
  }

  add(feed: string, page: Page, owner?: ServiceTraffic): void {
    const now = this.options.clock.now();
    const names = [
      ...page.announced,
      ...page.gauges,
      ...page.series.map(({ name }) => name),
    ];
    const isProxy = names.some(name => PROXY_FAMILY.test(name));
    const received = { feed, at: now, page, owner, isProxy };
    const before = new Map(this.latest);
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
        for (const each of before.values()) this.count(log, traffic, each);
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
    { page, owner }: Received,
    options: FindOptions,
  ): Found[] {
    const { naming, environment } = this.options;
    return identitiesOf(peer, labelsOf(page.series), naming)
      .filter(identity => !owner || !identity.isOwn)
      .flatMap((identity): Found[] => {
        const named = [identity.matcher, ...this.options.where];
        const isNamed = matching(named);
        const series = page.series.filter(({ labels }) => isNamed(labels));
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
    { feed, at, page, owner, isProxy }: Received,
  ): void {
    const { counter, histogram, where, dialect } = log.metric;
    const isItsPage = dialect?.namedBy ? isProxy : owner === traffic;
    if (owner && !isItsPage) return;
    const names = [
      counter,
      `${histogram?.name}_sum`,
      `${histogram?.name}_bucket`,
    ];
    const isPicked = matching(where);
    const series = page.series.filter(
      ({ name, labels }) => names.includes(name) && isPicked(labels),
    );
    log.add({ feed, at, series, startedAt: page.startedAt }, at);
  }

  private readQueueLag(traffic: ServiceTraffic, now: number): void {
    const values = [...this.latest.values()]
      .filter(({ owner, at }) => owner === traffic && now - at < 5000)
      .flatMap(({ page }) => page.series)
      .filter(({ name }) => this.options.queueLagMetrics.includes(name))
      .map(({ value }) => value);
    const lag = Math.max(...values);
    if (values.length > 0)
      traffic.queueLag = { value: Number.isFinite(lag) ? lag : null, at: now };
  }
}
