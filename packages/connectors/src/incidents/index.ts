export * from './csv/formatIncidentCsv';
export { MAX_INCIDENT_CSV_BYTES, readIncidentCsv } from './csv/readIncidentCsv';
export type { IncidentCsvOptions } from './csv/readIncidentCsv';
export { DATE_ORDERS } from './csv/TimestampReader';
export type { DateOrder } from './csv/TimestampReader';
export * from './incidentSourceProviders';
