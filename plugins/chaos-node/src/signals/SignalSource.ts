import {
  Check,
  Deployment,
  Reading,
  SignalCorrection,
  SignalDiscovery,
  TrafficCounts,
} from '@faultline/plugin-chaos-common';
import { Environment, ProviderOptions } from '../environments/Environment';
import { Peer } from '../runners/Runner';

export interface SignalRequest {
  /** The services in reach that run in the environment. */
  services: Required<Peer>[];
  /** The faulted path: the calls that these callers make to one service. */
  path?: {
    from: Deployment[];
    to: Peer;
    /** The callers are known to call nothing else. */
    isOnlyCallee?: boolean;
  };
  /** In a consumer's drill: the broker whose `queueLag` should be the total of these queues, or of all if none is named. */
  consumer?: { broker: string; queues: string[] };
  /** Owners' corrections, by service id. */
  corrections?: Record<string, SignalCorrection>;
}

/** The drill's own load so far, against which a source checks what it has found. */
export interface SentLoad {
  /** When it began, in epoch milliseconds. */
  since: number;
  /** Its steady requests a second, by the id of the service that receives them. */
  rates: Record<string, number>;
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
  /** Without it, stages are measured from the readings, and not by route. */
  counts?(): TrafficCounts;
  /** Called throughout the baseline. The choices of its last call stand for the rest of the drill. */
  confirm?(load?: SentLoad): SignalDiscovery;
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
  /** What it has for each of these services. Where a source offers this, pre-flight asks it in place of `check`. */
  discover?(
    request: SignalRequest & { maxAgeSeconds: number },
    signal: AbortSignal,
  ): Promise<SignalDiscovery>;
  watch(request: SignalRequest): SignalWatch;
}

/** Builds an environment's `signals` section of one `type`. */
export interface SignalSourceProvider {
  readonly type: string;
  create(options: ProviderOptions & { environment: Environment }): SignalSource;
}
