import { SourceStatus } from '@faultline/plugin-chaos-common';

export const KIND_LABELS: Record<SourceStatus['kind'], string> = {
  catalog: 'Catalog',
  traces: 'Traces',
  async: 'Async edges',
  incidents: 'Incidents',
};
