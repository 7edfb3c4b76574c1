// The entry of the analysis pool's threads.
import { serializeError } from '@backstage/errors';
import { withholdLogs } from '@faultline/connectors';
import { compareCampaigns } from '@faultline/core';
import { diagnoseTelemetry } from './diagnosis/diagnoseTelemetry';
import { readOpenApi } from './experiments/readOpenApi';
import { pack, unpack } from './platform/parcels';
import { rankSources, surveySources } from './ranking/rankSources';
import { scrubLogs } from './telemetry/collectLogs';
import {
  readIncidents,
  readSpans,
  readTopology,
} from './topology/builtInSources';
import { mergeIncidents } from './topology/incidents/incidentSource';
import { readApiEntities } from './topology/readApiEntities';
import { parseUpload } from './topology/readUpload';
import { withRemembered } from './topology/withRemembered';

/** What `Analysis` can be asked to call. Each is found by its name. */
export const TASKS: ((...args: any[]) => unknown)[] = [
  compareCampaigns,
  diagnoseTelemetry,
  mergeIncidents,
  parseUpload,
  rankSources,
  readApiEntities,
  readIncidents,
  readOpenApi,
  readSpans,
  readTopology,
  scrubLogs,
  surveySources,
  withholdLogs,
  withRemembered,
];

export default async function runTask(request: {
  name: string;
  args: unknown;
}): Promise<object> {
  try {
    const task = TASKS.find(({ name }) => name === request.name);
    if (!task) throw new Error(`worker.ts lists no task ${request.name}.`);
    const args = (await unpack(request.args)) as unknown[];
    return { result: await pack(await task(...args)) };
  } catch (error) {
    return { error: serializeError(error as Error, { includeStack: true }) };
  }
}
