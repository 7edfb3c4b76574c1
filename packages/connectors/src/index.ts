export { AlertmanagerSilences } from './alertmanager/AlertmanagerSilences';
export { AlertSource, type HeldAlert } from './alerts/AlertSource';
export { proposeRule } from './alerts/proposeRule';
export {
  type AsyncFacts,
  asyncTopology,
} from './formats/async/AsyncDependency';
export { pairAsyncFacts } from './formats/async/pairAsyncFacts';
export {
  PUBLISH_MEANINGS,
  type PublishMeaning,
} from './formats/async/readAsyncApi';
export {
  readAsyncFacts,
  readAsyncFactsAside,
} from './formats/async/readAsyncFacts';
export { readAsyncFiles } from './formats/async/readAsyncFiles';
export { formatCase } from './formats/cases/formatCase';
export { readCaseFolder } from './formats/cases/readCaseFolder';
export { withholdLogs } from './formats/cases/withholdLogs';
export { readCatalogFiles } from './formats/catalog/readCatalogFiles';
export { fileError } from './files/listFiles';
export {
  checkShape,
  parseYaml,
  parseYamlAside,
  readTextFile,
} from './files/yaml';
export {
  configError,
  readChoice,
  readPositiveNumber,
  readStringMap,
} from './http/configError';
export { type HttpCall, HttpClient } from './http/HttpClient';
export { HttpError } from './http/HttpError';
export { type HttpOptions, readHttpOptions } from './http/readHttpOptions';
export {
  csvCell,
  formatIncidentCsv,
} from './formats/incidents/formatIncidentCsv';
export {
  type IncidentCsvOptions,
  MAX_INCIDENT_CSV_BYTES,
  readIncidentCsv,
} from './formats/incidents/readIncidentCsv';
export { DATE_ORDERS } from './formats/incidents/TimestampReader';
export { incidentSourceProviders } from './incidents/incidentSourceProviders';
export { LokiLogSource } from './logs/LokiLogSource';
export { PrometheusClient } from './prometheus/PrometheusClient';
export { checkByDiscovery } from './signals/freshnessCheck';
export { MetricsSignalSource } from './signals/metrics/MetricsSignalSource';
export { signalSourceProviders } from './signals/signalSourceProviders';
export { type Clock, isoNow, sleep, systemClock, within } from './time/Clock';
export { readTraceFiles, readTraces } from './formats/traces/files/readTraces';
export { traceSourceProviders } from './traces/traceSourceProviders';
