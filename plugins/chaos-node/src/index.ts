export {
  type Environment,
  type EnvironmentProvider,
  type LoadDriver,
  type LoadDoor,
  type LogEntry,
  type LogRequest,
  type ProviderOptions,
} from './environments/Environment';
export {
  type ChaosExtensionPoint,
  chaosExtensionPoint,
} from './extensionPoint';
export { type LoadProvider } from './load/LoadProvider';
export {
  type DraftReply,
  type DraftRequest,
  type Proposer,
} from './proposals/Proposer';
export { checkThat } from './runners/checkThat';
export { drillIdIn, faultName } from './runners/faultName';
export {
  BEFORE_USE_BY_HAND,
  curlCommands,
  type CurlRequest,
  requestManifest,
} from './runners/requestManifest';
export {
  type FaultCapability,
  type FaultObservation,
  type FaultPlan,
  type FaultRequest,
  type Leftover,
  type Peer,
  type Runner,
  type RunnerProvider,
  type SweepPlan,
  type SweepProxies,
  type SweepRequest,
} from './runners/Runner';
export { secondsUntil } from './runners/secondsUntil';
export { whyNotAllReplicas, whyNotListed } from './runners/whyNotListed';
export {
  type SentLoad,
  type SignalRequest,
  type Signals,
  type SignalSource,
  type SignalSourceProvider,
  type SignalWatch,
} from './signals/SignalSource';
export {
  type AlertReader,
  type AlertSearch,
  type AlertSource,
  type AlertSourceProvider,
  type HeldAlert,
  type MissedHarm,
  type SilenceRequest,
  type Silences,
} from './telemetry/AlertSource';
export { type LogSource, type LogSourceProvider } from './telemetry/LogSource';
export {
  type IncidentSource,
  type IncidentSourceProvider,
  type RecordedSpan,
  type SpanSearch,
  type TraceSource,
  type TraceSourceProvider,
} from './topology/sources';
export { ChaosBackendClient, readPages } from './client/ChaosBackendClient';
