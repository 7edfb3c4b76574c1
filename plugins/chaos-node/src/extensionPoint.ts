import { createExtensionPoint } from '@backstage/backend-plugin-api';
import { EnvironmentProvider } from './environments/Environment';
import { LoadProvider } from './load/LoadProvider';
import { Proposer } from './proposals/Proposer';
import { RunnerProvider } from './runners/Runner';
import { SignalSourceProvider } from './signals/SignalSource';
import { AlertSourceProvider } from './telemetry/AlertSource';
import { LogSourceProvider } from './telemetry/LogSource';
import {
  IncidentSourceProvider,
  TraceSourceProvider,
} from './topology/sources';

/** Registering a type or name twice stops the backend at start-up. */
export interface ChaosExtensionPoint {
  addEnvironmentProvider(provider: EnvironmentProvider): void;
  addRunnerProvider(provider: RunnerProvider): void;
  addSignalSourceProvider(provider: SignalSourceProvider): void;
  addLoadProvider(provider: LoadProvider): void;
  addLogSourceProvider(provider: LogSourceProvider): void;
  addAlertSourceProvider(provider: AlertSourceProvider): void;
  addTraceSourceProvider(provider: TraceSourceProvider): void;
  addIncidentSourceProvider(provider: IncidentSourceProvider): void;
  /** Goes before the deterministic proposer, which stays as the fallback. */
  setProposer(proposer: Proposer): void;
}

export const chaosExtensionPoint = createExtensionPoint<ChaosExtensionPoint>({
  id: 'chaos.providers',
});
