import { Config } from '@backstage/config';
import { Check, SignalDiscovery } from '@faultline/plugin-chaos-common';
import {
  Environment,
  SignalRequest,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { HttpClient } from '../../http/HttpClient';
import { readPositiveNumber } from '../../http/configError';
import { readHttpOptions } from '../../http/readHttpOptions';
import { Clock, systemClock } from '../../time/Clock';
import { TrafficWatch } from '../../signals/counting/TrafficWatch';
import { Endpoint } from '../../signals/Endpoint';
import { checkByDiscovery } from '../../signals/freshnessCheck';
import {
  readSearchSettings,
  SearchSettings,
} from '../../signals/readSearchSettings';
import { PageCounter } from './PageCounter';
import { ReplicaPagesReader, SharedPageReader } from './readers';

/** The pages that are tried without being configured. */
export const USUAL_METRICS_PATHS = [
  '/metrics',
  '/actuator/prometheus',
  '/q/metrics',
];

/** Reads pages of metrics directly: each replica's own or, with a `url`, the one that a collector or a proxy keeps for all. */
export class MetricsSignalSource implements SignalSource {
  readonly lagSeconds = 1;
  readonly windowSeconds: number;
  private readonly settings: SearchSettings;
  private readonly endpoint: Endpoint;
  private readonly shared?: { client: HttpClient; path: string };

  constructor(
    config: Config,
    private readonly environment: Environment,
    private readonly clock: Clock = systemClock,
  ) {
    this.windowSeconds = readPositiveNumber(config, 'windowSeconds') ?? 5;
    this.settings = readSearchSettings(config);
    const defaults = { paths: USUAL_METRICS_PATHS, timeoutSeconds: 5 };
    this.endpoint = new Endpoint(environment, config, defaults, clock);
    if (config.has('url')) {
      const options = readHttpOptions(config);
      const { origin, pathname } = new URL(options.url);
      this.shared = {
        client: new HttpClient({
          ...options,
          url: origin,
          service: 'The metrics page',
        }),
        path: pathname === '/' ? this.endpoint.pathsOf('')[0] : pathname,
      };
    }
  }

  check(request: SignalRequest, signal: AbortSignal): Promise<Check[]> {
    return checkByDiscovery(this.discover(request, signal));
  }

  async discover(
    request: SignalRequest,
    signal: AbortSignal,
  ): Promise<SignalDiscovery> {
    const watch = this.watch(request);
    await watch.read(signal);
    return watch.describe(0);
  }

  watch(request: SignalRequest): TrafficWatch {
    const { environment, endpoint, clock, shared, windowSeconds } = this;
    return new TrafficWatch(request, {
      clock,
      windowSeconds,
      readerFor: services => {
        const counter = new PageCounter(services, {
          ...this.settings,
          clock,
          environment: environment.name,
          corrections: request.corrections,
        });
        return shared
          ? new SharedPageReader(services, counter, { ...shared, clock })
          : new ReplicaPagesReader(services, counter, {
              environment,
              endpoint,
              clock,
            });
      },
    });
  }
}
