import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment } from '@faultline/plugin-chaos-node';
import { Endpoint } from '../Endpoint';
import {
  DEFAULT_QUEUE_LAG_METRICS,
  openTelemetryMetrics,
} from '../traffic/openTelemetryMetrics';
import { parseExposition, Series } from './parseExposition';

export const SERVER_METRICS = openTelemetryMetrics('server');
export const CLIENT_METRICS = openTelemetryMetrics('client');
export const COUNTER_NAMES = new Set(
  [...SERVER_METRICS, ...CLIENT_METRICS].flatMap(metric => [
    metric.counter,
    metric.buckets,
  ]),
);

/** The metrics page of an environment's replicas. */
export class MetricsEndpoint extends Endpoint {
  private readonly wanted: Set<string>;

  constructor(environment: Environment, config: Config) {
    super(environment, config, { path: '/metrics', timeoutSeconds: 5 });
    this.wanted = new Set([
      ...COUNTER_NAMES,
      ...(config.getOptionalStringArray('queueLagMetrics') ??
        DEFAULT_QUEUE_LAG_METRICS),
    ]);
  }

  /** Gives the request counters and the queue's gauges. */
  async scrape(
    deployment: Deployment,
    replica: string,
    signal?: AbortSignal,
  ): Promise<Map<string, Series>> {
    const page = await this.get(deployment, { replica, signal });
    const series = parseExposition(page, this.wanted);
    if (!series)
      throw new Error(
        `The reply of ${replica} is not a page of Prometheus metrics.`,
      );
    return series;
  }
}
