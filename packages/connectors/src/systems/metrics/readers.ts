import { Environment } from '@faultline/plugin-chaos-node';
import { HttpClient } from '../../http/HttpClient';
import { Clock, sleep } from '../../time/Clock';
import { ServiceTraffic } from '../../signals/counting/ServiceTraffic';
import { TrafficReader } from '../../signals/counting/TrafficWatch';
import { Endpoint } from '../../signals/Endpoint';
import { Replicas } from '../../signals/Replicas';
import { READ_PATIENCE_MS, waitAtMost } from '../../signals/waitAtMost';
import { PageCounter } from './PageCounter';
import { parseExposition } from './parseExposition';
import { ServiceScraper } from './ServiceScraper';

/** A rate needs two scrapes, so the first read makes two, this far apart. */
const FIRST_SPAN_MS = 500;
const INTERVAL_MS = 1000;

/** Reads each replica's own page. */
export class ReplicaPagesReader implements TrafficReader {
  readonly label = "the services' metrics pages";
  readonly intervalMs = INTERVAL_MS;
  readonly hasCollector = false;
  private readonly scrapers: Map<ServiceTraffic, ServiceScraper>;
  private hasRead = false;

  constructor(
    services: ServiceTraffic[],
    private readonly counter: PageCounter,
    private readonly options: {
      environment: Environment;
      endpoint: Endpoint;
      clock: Clock;
    },
  ) {
    const { environment, endpoint, clock } = options;
    this.scrapers = new Map(
      services.map(traffic => [
        traffic,
        new ServiceScraper(
          new Replicas(traffic.peer, environment, clock),
          endpoint,
          clock,
          (replica, page) =>
            counter.add(
              `${traffic.id}/${replica}`,
              page,
              traffic,
              !traffic.peer.deployment.replicas.some(
                ({ name }) => name === replica,
              ),
            ),
        ),
      ]),
    );
  }

  get hasProxy(): boolean {
    return this.counter.hasProxy;
  }

  async read(signal: AbortSignal): Promise<void> {
    const { clock, endpoint } = this.options;
    if (!this.hasRead) {
      await this.scrapeAll(endpoint.timeoutMs + 100, signal);
      await sleep(clock, FIRST_SPAN_MS, signal);
      this.hasRead = true;
    }
    await this.scrapeAll(READ_PATIENCE_MS, signal);
    for (const [traffic, scraper] of this.scrapers) {
      traffic.isPresent = scraper.hasPage;
      traffic.silentReplicas = scraper.silentReplicas;
      traffic.absence = {
        problem:
          scraper.problem ??
          `${traffic.id} has no replica that serves metrics.`,
        remedy:
          "Serve Prometheus metrics there, or set paths or ports in the environment's signals.",
      };
    }
  }

  private scrapeAll(patienceMs: number, signal: AbortSignal): Promise<void> {
    const scrapes = [...this.scrapers.values()].map(each => each.scrape());
    return waitAtMost(
      this.options.clock,
      patienceMs,
      Promise.all(scrapes),
      signal,
    );
  }
}

/** Reads the one page of a collector or a proxy, which holds many services. */
export class SharedPageReader implements TrafficReader {
  readonly intervalMs = INTERVAL_MS;
  hasCollector = true;
  readonly hasProxy = true;
  private hasRead = false;

  constructor(
    private readonly services: ServiceTraffic[],
    private readonly counter: PageCounter,
    private readonly options: {
      client: HttpClient;
      path: string;
      clock: Clock;
    },
  ) {}

  get label(): string {
    return this.options.client.label.replace(/^The/, 'the');
  }

  async read(signal: AbortSignal): Promise<void> {
    if (!this.hasRead) {
      await this.scrape(signal);
      await sleep(this.options.clock, FIRST_SPAN_MS, signal);
      this.hasRead = true;
    }
    await this.scrape(signal);
  }

  private async scrape(signal: AbortSignal): Promise<void> {
    const { client, path } = this.options;
    const { body } = await client.send(path, {
      headers: { accept: 'text/plain' },
      signal,
    });
    const text = body.toString();
    // A collector's page is empty until its first flush.
    const page = text.trim()
      ? parseExposition(text)
      : { series: [], announced: [], gauges: new Set<string>() };
    if (!page)
      throw client.unexpectedReply('is not a page of Prometheus metrics');
    this.hasCollector = ![...page.gauges].some(name =>
      name.startsWith('traefik_'),
    );
    this.counter.add('page', page);
    for (const traffic of this.services)
      traffic.absence = {
        problem: `No series on ${this.label} names ${traffic.id}.`,
        remedy:
          "Send it a request, or add the name that it has there to its entity's faultline/aliases.",
      };
  }
}
