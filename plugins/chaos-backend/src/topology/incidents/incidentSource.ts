import { counted } from '@faultline/core';
import { Incident, Service } from '@faultline/plugin-chaos-common';
import { IncidentSource } from '@faultline/plugin-chaos-node';
import { Analysis } from '../../platform/Analysis';
import { Configured } from '../configuredSources';
import { Snapshot, Source } from '../Source';

export function incidentSnapshot({
  incidents,
  skippedRows = 0,
  warnings,
}: {
  incidents: Incident[];
  skippedRows?: number;
  warnings: string[];
}): Snapshot {
  const skipped =
    skippedRows > 0 ? `, ${counted(skippedRows, 'row')} skipped` : '';
  return {
    parts: { incidents },
    summary: counted(incidents.length, 'incident') + skipped,
    warnings,
  };
}

/** Alertmanager forgets an alert once it is resolved, so one that a read no longer lists is kept, as closed. */
export function mergeIncidents(
  stored: Incident[],
  current: Incident[],
  since: Date,
): Incident[] {
  const byId = new Map<string, Incident>();
  for (const incident of stored) {
    if (Date.parse(incident.at) >= since.getTime()) {
      byId.set(
        incident.id,
        incident.open ? { ...incident, open: false } : incident,
      );
    }
  }
  for (const incident of current) {
    byId.set(incident.id, incident);
  }
  return [...byId.values()];
}

/** An entry of `chaos.incidents`. */
export function incidentSource(
  { name, type, reader }: Configured<IncidentSource>,
  options: { analysis: Analysis; days: number; services(): Promise<Service[]> },
): Source {
  return {
    kind: 'incidents',
    name,
    type,
    async read(stored, signal) {
      const since = new Date(Date.now() - options.days * 86_400_000);
      const services = await options.services();
      const { incidents, ...remarks } = await reader.read(
        { since, services },
        signal,
      );
      // Any other read is the whole record: what was merged, ignored or taken out is meant to go.
      const earlier = reader.forgets ? stored.incidents ?? [] : [];
      return incidentSnapshot({
        incidents: await options.analysis.run(
          mergeIncidents,
          [earlier, incidents, since],
          signal,
        ),
        ...remarks,
      });
    },
  };
}
