import {
  AlertSourceProvider,
  ChaosExtensionPoint,
  EnvironmentProvider,
  IncidentSourceProvider,
  LoadProvider,
  LogSourceProvider,
  Proposer,
  RunnerProvider,
  SignalSourceProvider,
  TraceSourceProvider,
} from '@faultline/plugin-chaos-node';

/** The choice that a configuration key names. */
export function pick<T>(
  choices: ReadonlyMap<string, T>,
  key: string,
  path: string,
): T {
  const choice = choices.get(key);
  if (choice) return choice;
  throw new Error(
    `Invalid configuration at ${path}: "${key}" is not one of: ${
      [...choices.keys()].join(', ') || '(none)'
    }. Correct it, or add the backend module that provides it.`,
  );
}

function register<T>(
  providers: Map<string, T>,
  kind: string,
  key: string,
  provider: T,
): void {
  if (providers.has(key))
    throw new Error(
      `The ${kind} "${key}" is registered twice. Remove one of the modules that add it.`,
    );
  providers.set(key, provider);
}

export class ProviderRegistry implements ChaosExtensionPoint {
  readonly environments = new Map<string, EnvironmentProvider>();
  readonly runners = new Map<string, RunnerProvider>();
  readonly signalSources = new Map<string, SignalSourceProvider>();
  readonly loads = new Map<string, LoadProvider>();
  readonly logSources = new Map<string, LogSourceProvider>();
  readonly alertSources = new Map<string, AlertSourceProvider>();
  readonly traceSources = new Map<string, TraceSourceProvider>();
  readonly incidentSources = new Map<string, IncidentSourceProvider>();
  proposer?: Proposer;

  addEnvironmentProvider(provider: EnvironmentProvider): void {
    register(this.environments, 'environment type', provider.type, provider);
  }

  setProposer(proposer: Proposer): void {
    if (this.proposer)
      throw new Error(
        `Both ${this.proposer.name} and ${proposer.name} are set as the proposer. Remove one of the modules that set it.`,
      );
    this.proposer = proposer;
  }

  addRunnerProvider(provider: RunnerProvider): void {
    register(this.runners, 'runner', provider.name, provider);
  }

  addSignalSourceProvider(provider: SignalSourceProvider): void {
    register(this.signalSources, 'signal source', provider.type, provider);
  }

  addLoadProvider(provider: LoadProvider): void {
    register(this.loads, 'load type', provider.type, provider);
  }

  addLogSourceProvider(provider: LogSourceProvider): void {
    register(this.logSources, 'log source', provider.type, provider);
  }

  addAlertSourceProvider(provider: AlertSourceProvider): void {
    register(this.alertSources, 'alert source', provider.type, provider);
  }

  addTraceSourceProvider(provider: TraceSourceProvider): void {
    register(this.traceSources, 'trace source', provider.type, provider);
  }

  addIncidentSourceProvider(provider: IncidentSourceProvider): void {
    register(this.incidentSources, 'incident source', provider.type, provider);
  }
}
