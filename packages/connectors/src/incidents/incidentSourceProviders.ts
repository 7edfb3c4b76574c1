import { IncidentSourceProvider } from '@faultline/plugin-chaos-node';
import { CsvIncidentSource } from './csv/CsvIncidentSource';

export const incidentSourceProviders: IncidentSourceProvider[] = [
  { type: 'csv', create: ({ config }) => new CsvIncidentSource(config) },
];
