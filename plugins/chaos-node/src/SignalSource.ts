import { Check, Deployment, Reading } from '@faultline/plugin-chaos-common';
import { Environment, ProviderOptions } from './Environment';
import { Peer } from './Runner';

export interface SignalRequest {
  /** The services in reach that run in the environment. */
  services: Required<Peer>[];
  /** The faulted path: the calls that these callers make to one service. */
  path?: { from: Deployment[]; to: Peer };
}

export interface Signals {
  /** By service id. Null is missing data: no series, NaN, or several where one was expected. */
  services: Record<string, Reading | null>;
  /** Null where the callers' view of the path cannot be measured. */
  path: Reading | null;
}

/** Follows the signals of one drill or preview. It holds nothing that needs closing. */
export interface SignalWatch {
  /** Called about once a second. Throws, naming the cause, if the source cannot be reached. */
  read(signal: AbortSignal): Promise<Signals>;
}

export interface SignalSource {
  /** The span of time that one reading covers. */
  readonly windowSeconds: number;
  /** How long it can take for a request to show in a reading: the scrape interval. */
  readonly lagSeconds: number;
  /** True where readings count the source's own probes, and so say nothing about real traffic. */
  readonly synthetic?: boolean;
  /** Whether the source answers, and has measured each of these services within the last `maxAgeSeconds`. */
  check(
    request: SignalRequest & { maxAgeSeconds: number },
    signal: AbortSignal,
  ): Promise<Check[]>;
  watch(request: SignalRequest): SignalWatch;
}

/** Builds an environment's `signals` section of one `type`. */
export interface SignalSourceProvider {
  readonly type: string;
  create(options: ProviderOptions & { environment: Environment }): SignalSource;
}
