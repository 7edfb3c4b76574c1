import { Reading } from '@faultline/plugin-chaos-common';
import {
  SignalRequest,
  Signals,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { peerNames } from '../traffic/peerNames';
import { Labels, RequestMetric } from '../traffic/RequestMetric';
import { Traffic } from '../traffic/Traffic';
import { READ_PATIENCE_MS, waitAtMost } from '../waitAtMost';
import { CLIENT_METRICS, SERVER_METRICS } from './MetricsEndpoint';
import { ServiceScraper, ServiceWindow } from './ServiceScraper';

/** A rate needs two scrapes, so the first read makes two, this far apart. */
const FIRST_SPAN_MS = 500;
const FIRST_PATIENCE_MS = 2000;

function trafficOf(
  windows: ServiceWindow[],
  metrics: RequestMetric[],
  includes: (metric: RequestMetric, labels: Labels) => boolean = () => true,
): Traffic {
  const traffic = new Traffic(metrics);
  for (const { name, labels, value } of windows.flatMap(each => each.rates)) {
    const metric = metrics.find(m => m.counter === name || m.buckets === name);
    if (!metric || !includes(metric, labels)) continue;
    if (name === metric.counter) traffic.addRequests(metric, labels, value);
    else traffic.addBucket(metric, labels, value);
  }
  return traffic;
}

function serviceReading(window: ServiceWindow | undefined): Reading | null {
  if (!window) return null;
  const reading = trafficOf([window], SERVER_METRICS).toReading(
    window.ageSeconds,
  );
  if (!reading || window.gauges.length === 0) return reading;
  const lag = Math.max(...window.gauges.map(gauge => gauge.value));
  return { ...reading, queueLag: Number.isFinite(lag) ? lag : null };
}

export class MetricsWatch implements SignalWatch {
  private hasRead = false;

  /** `scrapers` are by service id. */
  constructor(
    private readonly scrapers: Map<string, ServiceScraper>,
    private readonly path: SignalRequest['path'],
  ) {}

  async read(signal: AbortSignal): Promise<Signals> {
    if (this.hasRead) {
      await this.scrapeAll(READ_PATIENCE_MS, signal);
    } else {
      await this.scrapeAll(FIRST_PATIENCE_MS, signal);
      await sleep(FIRST_SPAN_MS, undefined, { signal });
      await this.scrapeAll(FIRST_PATIENCE_MS, signal);
      this.hasRead = true;
    }
    const scrapers = [...this.scrapers];
    const windows = new Map(scrapers.map(([id, each]) => [id, each.window()]));
    const problem = scrapers.find(([, each]) => each.problem)?.[1].problem;
    if (problem && ![...windows.values()].some(Boolean))
      throw new Error(`No service's metrics can be read. ${problem}`);
    return {
      services: Object.fromEntries(
        [...windows].map(([id, window]) => [id, serviceReading(window)]),
      ),
      path: this.pathReading(windows),
    };
  }

  private scrapeAll(patienceMs: number, signal: AbortSignal): Promise<void> {
    const scrapes = [...this.scrapers.values()].map(each => each.scrape());
    return waitAtMost(patienceMs, Promise.all(scrapes), signal);
  }

  private pathReading(
    windows: Map<string, ServiceWindow | undefined>,
  ): Reading | null {
    if (!this.path) return null;
    const callers = this.path.from.flatMap(
      ({ service }) => windows.get(service) ?? [],
    );
    const names = new Set(peerNames(this.path.to));
    const traffic = trafficOf(callers, CLIENT_METRICS, (metric, labels) =>
      names.has(labels[metric.peerLabel!] ?? ''),
    );
    if (traffic.isEmpty) return null;
    return traffic.toReading(Math.min(...callers.map(each => each.ageSeconds)));
  }
}
