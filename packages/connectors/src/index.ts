export { fileError } from './files/listFiles';
export { decodeText, readTextFile } from './files/text';
export { checkShape, parseYaml } from './files/yaml';
export {
  type AsyncFacts,
  asyncTopology,
} from './formats/async/AsyncDependency';
export {
  oneSidedWarnings,
  pairAsyncFacts,
} from './formats/async/pairAsyncFacts';
export {
  PUBLISH_MEANINGS,
  type PublishMeaning,
} from './formats/async/readAsyncApi';
export { readAsyncFacts } from './formats/async/readAsyncFacts';
export { readAsyncFiles } from './formats/async/readAsyncFiles';
export { formatCase } from './formats/cases/formatCase';
export { readCaseFolder } from './formats/cases/readCaseFolder';
export { withholdLogs } from './formats/cases/withholdLogs';
export { readCatalogFiles } from './formats/catalog/readCatalogFiles';
export {
  csvCell,
  formatIncidentCsv,
  incidentRow,
} from './formats/incidents/formatIncidentCsv';
export {
  ownColumns,
  ownSeverities,
  parsePairs,
} from './formats/incidents/incidentWords';
export {
  type IncidentCsvOptions,
  MAX_INCIDENT_CSV_BYTES,
  readIncidentCsv,
} from './formats/incidents/readIncidentCsv';
export { DATE_ORDERS } from './formats/incidents/TimestampReader';
export {
  readTraceFiles,
  readTracePart,
  readTraces,
} from './formats/traces/files/readTraces';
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
  addBuiltInProviders,
  DEFAULT_TYPES,
} from './providers/addBuiltInProviders';
export { incidentSourceProviders } from './providers/incidentSourceProviders';
export { signalSourceProviders } from './providers/signalSourceProviders';
export { traceSourceProviders } from './providers/traceSourceProviders';
export { checkByDiscovery } from './signals/freshnessCheck';
export { signalSections } from './signals/signalSections';
export { AlertmanagerAlerts } from './systems/alertmanager/AlertmanagerAlerts';
export { AlertmanagerSilences } from './systems/alertmanager/AlertmanagerSilences';
export {
  MetricsSignalSource,
  USUAL_METRICS_PATHS,
} from './systems/metrics/MetricsSignalSource';
export { PrometheusClient } from './systems/prometheus/PrometheusClient';
export { proposeRule } from './systems/prometheus/rules/proposeRule';
export { type Clock, isoNow, sleep, systemClock, within } from './time/Clock';
