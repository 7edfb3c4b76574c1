import { checkByDiscovery, Clock } from '@faultline/connectors';
import {
  Check,
  ServiceSignal,
  SignalDiscovery,
} from '@faultline/plugin-chaos-common';
import {
  SignalRequest,
  SignalSource,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { combineDiscoveries, timingOf } from './combineDiscoveries';
import { CombinedWatch } from './CombinedWatch';

type Request = SignalRequest & { maxAgeSeconds: number };

/** A source that offers only its check is asked service by service. */
async function discoverByCheck(
  source: SignalSource,
  request: Request,
  signal: AbortSignal,
): Promise<SignalDiscovery> {
  const services = request.services.map(
    async (peer): Promise<ServiceSignal> => {
      const { id } = peer.service;
      const checks = await source.check(
        { services: [peer], maxAgeSeconds: request.maxAgeSeconds },
        signal,
      );
      const failed = checks.find(check => !check.passed);
      return {
        service: id,
        state: failed ? 'unrecognised' : 'measured',
        message:
          failed?.message ??
          `${id} is read${source.synthetic ? ' by probes' : ''}.`,
        remedy: failed?.remedy,
        synthetic: source.synthetic,
        metrics: [],
        choices: [],
      };
    },
  );
  return { services: await Promise.all(services), timing: timingOf(source) };
}

/** The several sources of one environment, as one. */
export class CombinedSignalSource implements SignalSource {
  readonly windowSeconds: number;
  readonly lagSeconds: number;

  constructor(
    private readonly sources: SignalSource[],
    private readonly clock: Clock,
  ) {
    this.windowSeconds = Math.max(...sources.map(each => each.windowSeconds));
    this.lagSeconds = Math.max(...sources.map(each => each.lagSeconds));
  }

  check(request: Request, signal: AbortSignal): Promise<Check[]> {
    return checkByDiscovery(this.discover(request, signal));
  }

  /** Throws if any source is down: what only it could have shown would go unseen. */
  async discover(
    request: Request,
    signal: AbortSignal,
  ): Promise<SignalDiscovery> {
    const all = await Promise.all(
      this.sources.map(
        source =>
          source.discover?.(request, signal) ??
          discoverByCheck(source, request, signal),
      ),
    );
    return combineDiscoveries(all, request);
  }

  watch(request: SignalRequest): SignalWatch {
    return new CombinedWatch(this.sources, request, this.clock);
  }
}
