import {
  Environment,
  LogEntry,
  LogRequest,
  ProviderOptions,
} from '../environments/Environment';

export interface LogSource {
  /** What a deployment's replicas logged. Throws, naming the cause, if the source cannot be read. */
  logs(request: LogRequest, signal: AbortSignal): Promise<LogEntry[]>;
}

/** Builds an environment's `logs` section of one `type`. Its source takes the place of `Environment.logs`. */
export interface LogSourceProvider {
  readonly type: string;
  /** Gives undefined where no logs are to be read. */
  create(
    options: ProviderOptions & { environment: Environment },
  ): LogSource | undefined;
}
