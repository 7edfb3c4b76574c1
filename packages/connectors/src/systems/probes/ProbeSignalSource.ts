import { Config } from '@backstage/config';
import { Check } from '@faultline/plugin-chaos-common';
import {
  Environment,
  SignalRequest,
  SignalSource,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { readPositiveNumber } from '../../http/configError';
import { systemClock } from '../../time/Clock';
import { Endpoint } from '../../signals/Endpoint';
import { freshnessCheck } from '../../signals/freshnessCheck';
import { READ_PATIENCE_MS, waitAtMost } from '../../signals/waitAtMost';
import { ServiceProber } from './ServiceProber';

/** Sends each service one GET a read, for services that have no metrics at all. */
export class ProbeSignalSource implements SignalSource {
  readonly synthetic = true;
  readonly lagSeconds = 1;
  readonly windowSeconds: number;
  private readonly endpoint: Endpoint;

  constructor(config: Config, environment: Environment) {
    this.windowSeconds = readPositiveNumber(config, 'windowSeconds') ?? 10;
    this.endpoint = new Endpoint(environment, config, {
      paths: ['/healthz'],
      timeoutSeconds: 2,
    });
  }

  async check(
    { services }: SignalRequest,
    signal: AbortSignal,
  ): Promise<Check[]> {
    const problems = await Promise.all(
      services.map(({ deployment }) =>
        this.endpoint.get(deployment, { signal }).then(
          () => [],
          error => ({
            problem: error.message,
            remedy:
              "Check that the service is healthy, or set path, paths or port in the environment's signals.",
          }),
        ),
      ),
    );
    return [
      freshnessCheck(
        problems.flat(),
        'Every service in reach answered its probe just now.',
      ),
    ];
  }

  watch({ services }: SignalRequest): SignalWatch {
    const probers = services.map(({ service, deployment }) => ({
      id: service.id,
      prober: new ServiceProber(
        () => this.endpoint.get(deployment),
        this.windowSeconds * 1000,
      ),
    }));
    return {
      async read(signal) {
        const probes = probers.map(({ prober }) => prober.probe());
        await waitAtMost(
          systemClock,
          READ_PATIENCE_MS,
          Promise.all(probes),
          signal,
        );
        return {
          services: Object.fromEntries(
            probers.map(({ id, prober }) => [id, prober.reading()]),
          ),
          path: null,
        };
      },
    };
  }
}
