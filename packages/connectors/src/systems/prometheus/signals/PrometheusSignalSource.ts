import { Config } from '@backstage/config';
import { Check, SignalDiscovery } from '@faultline/plugin-chaos-common';
import {
  Environment,
  SignalRequest,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { configError, readPositiveNumber } from '../../../http/configError';
import { PrometheusClient } from '../PrometheusClient';
import { readMatchers } from '../../../promql/promql';
import { systemClock } from '../../../time/Clock';
import { TrafficWatch } from '../../../signals/counting/TrafficWatch';
import { readPorts } from '../../../signals/Endpoint';
import { checkByDiscovery } from '../../../signals/freshnessCheck';
import { readSearchSettings } from '../../../signals/readSearchSettings';
import { OwnQueries } from './OwnQueries';
import { OwnParts, OwnQueriesWatch } from './OwnQueriesWatch';
import { PrometheusReader, ReaderOptions } from './PrometheusReader';
import { QueueLagQuery } from './QueueLagQuery';
import { Syntax } from './Syntax';

const OWN_KEYS = ['series', 'requestRate', 'failureRate', 'p95Ms', 'p99Ms'];

function readOwnParts(config: Config, lagSeconds: number): OwnParts {
  // The shortest window that always holds the two samples of a rate, with room for a late scrape.
  const windowSeconds = Math.ceil(
    readPositiveNumber(config, 'windowSeconds') ??
      Math.max(5, 2.5 * lagSeconds),
  );
  const options = { windowSeconds, matchers: readMatchers(config) };
  const served = OWN_KEYS.some(key => config.has(`queries.${key}`))
    ? new OwnQueries('queries', config, options)
    : undefined;
  const sent = config.has('queries.path')
    ? new OwnQueries('queries.path', config, options)
    : undefined;
  if ((served || sent) && windowSeconds < 2 * lagSeconds)
    throw configError(
      config,
      'windowSeconds',
      'must be at least twice scrapeIntervalSeconds',
    );
  const queueLag = config.has('queries.queueLag')
    ? new QueueLagQuery(config, options)
    : undefined;
  return { served, sent, queueLag, windowSeconds, lagSeconds };
}

/** Finds and reads the services' request counters in Prometheus, or in a server with its query API. */
export class PrometheusSignalSource implements SignalSource {
  readonly lagSeconds: number;
  readonly windowSeconds: number;
  private readonly own: OwnParts;
  private readonly reading: Omit<ReaderOptions, 'corrections'>;
  private readonly chosenWindowSeconds?: number;
  private syntax?: Syntax;

  constructor(config: Config, environment?: Environment) {
    const client = PrometheusClient.fromConfig(config);
    this.lagSeconds = readPositiveNumber(config, 'scrapeIntervalSeconds') ?? 15;
    this.own = readOwnParts(config, this.lagSeconds);
    this.windowSeconds = this.own.windowSeconds;
    this.chosenWindowSeconds = readPositiveNumber(config, 'windowSeconds');
    this.reading = {
      ...readSearchSettings(config),
      client,
      environment,
      clock: systemClock,
      syntaxOf: async signal =>
        (this.syntax ??= await Syntax.of(client, signal)),
      portOf: readPorts(config),
      intervalMs: this.lagSeconds * 1000,
      collectorUp: config.getOptionalString('queries.collectorUp'),
    };
  }

  check(
    request: SignalRequest & { maxAgeSeconds: number },
    signal: AbortSignal,
  ): Promise<Check[]> {
    return checkByDiscovery(this.discover(request, signal));
  }

  async discover(
    request: SignalRequest & { maxAgeSeconds: number },
    signal: AbortSignal,
  ): Promise<SignalDiscovery> {
    const watch = this.watch(request);
    await watch.read(signal);
    return watch.describe(request.maxAgeSeconds);
  }

  watch(request: SignalRequest): OwnQueriesWatch {
    const { reading, own } = this;
    const found = new TrafficWatch(request, {
      clock: reading.clock,
      windowSeconds: this.chosenWindowSeconds,
      readerFor: services =>
        new PrometheusReader(services, {
          ...reading,
          corrections: request.corrections,
        }),
    });
    return new OwnQueriesWatch(found, request, reading.client, own);
  }
}
