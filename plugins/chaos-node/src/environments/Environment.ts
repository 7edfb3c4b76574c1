import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import {
  Check,
  Deployment,
  LoadFeature,
  LoadPlan,
  LoadRun,
  Service,
  SetupCheck,
} from '@faultline/plugin-chaos-common';

/** What a provider is given to build one configured thing. It throws, naming the field, on bad configuration. */
export interface ProviderOptions {
  /** Its key in the configuration. */
  name: string;
  /** Its own section of the configuration. */
  config: Config;
  logger: LoggerService;
}

/** A way from the backend to a receiver of load. */
export interface LoadDoor {
  baseUrl: string;
  close(): void;
}

/** Sends a drill's load, from the backend or from inside the environment. */
export interface LoadDriver {
  /** Pre-flight refuses a plan that needs anything else. */
  readonly supports?: readonly LoadFeature[];
  /** Whether this load could be sent. Changes nothing. */
  check(plan: LoadPlan, signal: AbortSignal): Promise<Check[]>;
  /** Resolves once requests are flowing. */
  start(plan: LoadPlan, signal: AbortSignal): Promise<LoadRun>;
  /** For a sweep, which sends each request itself. Without it, the environment has no sweeps. */
  openDoor?(
    receiver: LoadPlan['requests'][number]['to'],
    signal: AbortSignal,
  ): Promise<LoadDoor>;
  /** The drills whose load still exists outside the backend, whoever started it. */
  listDrills(signal: AbortSignal): Promise<string[]>;
  /** Ends a drill's load from any process. Harmless where there is none. */
  remove(drillId: string, signal: AbortSignal): Promise<void>;
}

export interface LogRequest {
  deployment: Deployment;
  start: Date;
  end: Date;
  /** Of more lines than this, at least this many of the newest are given. */
  limit: number;
}

export interface LogEntry {
  /** Epoch milliseconds. */
  at: number;
  text: string;
}

/**
 * A place where drills are allowed. Creating one contacts nothing, so that the backend starts while
 * it is down. Each call gives up when its signal aborts, and no error or check holds a secret.
 */
export interface Environment {
  readonly name: string;
  readonly type: string;
  /** Whether its replicas tell their `node` and `zone`, so that the loss of one can be planned. */
  readonly hasNodes?: boolean;
  /** Used unless the configuration names a `load.type`. */
  readonly load: LoadDriver;
  /**
   * The service as it runs here now, or undefined if it does not. Only looks where drills are
   * configured. Throws, with cause and remedy, if that cannot be told or is ambiguous.
   */
  find(service: Service, signal: AbortSignal): Promise<Deployment | undefined>;
  /**
   * A text that changes when the deployment is redeployed, or undefined if that cannot be told now.
   * For where this costs too much for `find`, which is called every second of a drill.
   */
  revisionOf?(
    deployment: Deployment,
    signal: AbortSignal,
  ): Promise<string | undefined>;
  /** The environment's own pre-flight checks, such as that it is not production. */
  check(target: Deployment, signal: AbortSignal): Promise<Check[]>;
  /** For the set-up check: whether it answers and permits drills, whatever their target. Changes nothing. */
  checkSetup?(signal: AbortSignal): Promise<SetupCheck[]>;
  /** An HTTP GET to a deployment or to one replica of it, for probes and `/metrics`. */
  get(
    request: {
      deployment: Deployment;
      replica?: string;
      path: string;
      port?: number;
    },
    signal: AbortSignal,
  ): Promise<{ status: number; body: string }>;
  /** What a deployment's replicas logged, for the diagnosis. Used unless the configuration has `logs`. */
  logs?(request: LogRequest, signal: AbortSignal): Promise<LogEntry[]>;
}

/** Builds the environments of one `type` under `chaos.environments`. */
export interface EnvironmentProvider {
  readonly type: string;
  create(options: ProviderOptions): Environment | Promise<Environment>;
}
