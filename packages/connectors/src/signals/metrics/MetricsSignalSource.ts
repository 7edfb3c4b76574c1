import { Config } from '@backstage/config';
import { Check, Deployment } from '@faultline/plugin-chaos-common';
import {
  Environment,
  SignalRequest,
  SignalSource,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { readPositiveNumber } from '../../http';
import { freshnessCheck, SignalProblem } from '../freshnessCheck';
import { MetricsEndpoint } from './MetricsEndpoint';
import { MetricsWatch } from './MetricsWatch';
import { ServiceScraper } from './ServiceScraper';

/** Reads each replica's `/metrics` directly, for an environment without Prometheus. */
export class MetricsSignalSource implements SignalSource {
  readonly lagSeconds = 1;
  readonly windowSeconds: number;
  private readonly endpoint: MetricsEndpoint;

  constructor(config: Config, private readonly environment: Environment) {
    this.windowSeconds = readPositiveNumber(config, 'windowSeconds') ?? 5;
    this.endpoint = new MetricsEndpoint(environment, config);
  }

  async check(
    { services }: SignalRequest,
    signal: AbortSignal,
  ): Promise<Check[]> {
    const problems = await Promise.all(
      services.map(({ deployment }) => this.problemsOf(deployment, signal)),
    );
    return [
      freshnessCheck(
        problems.flat(),
        'Every service in reach served its metrics just now.',
      ),
    ];
  }

  watch({ services, path }: SignalRequest): SignalWatch {
    const { environment, endpoint } = this;
    const options = {
      environment,
      endpoint,
      windowMs: this.windowSeconds * 1000,
    };
    const scrapers = services.map(
      peer => [peer.service.id, new ServiceScraper(peer, options)] as const,
    );
    return new MetricsWatch(new Map(scrapers), path);
  }

  private async problemsOf(
    deployment: Deployment,
    signal: AbortSignal,
  ): Promise<SignalProblem[]> {
    const ready = deployment.replicas.filter(replica => replica.ready);
    if (ready.length === 0) {
      return [
        {
          problem: `${deployment.service} has no ready replica to read metrics from.`,
          remedy: 'Wait until it is ready.',
        },
      ];
    }
    try {
      await Promise.all(
        ready.map(({ name }) => this.endpoint.scrape(deployment, name, signal)),
      );
      return [];
    } catch (error) {
      return [
        {
          problem: (error as Error).message,
          remedy:
            "Serve Prometheus metrics there, or set path, paths or port in the environment's signals.",
        },
      ];
    }
  }
}
