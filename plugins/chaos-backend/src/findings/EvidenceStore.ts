import { markOutdated, neighbourhoods, Present } from '@faultline/core';
import {
  Deployment,
  DrillEvidence,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { DrillStore } from '../drills/store/DrillStore';

interface RevisionRow {
  service: string;
  environment: string;
  revision: string | null;
  read_at: string;
}

/** The revision of a workload that is gone. */
export const REMOVED = '';

/** What drills proved, and what has changed since. */
export class EvidenceStore {
  constructor(private readonly knex: Knex) {}

  /** Oldest first, with outdated passes marked. Without `services`, of all. */
  async read(
    topology: Topology,
    services?: string[],
  ): Promise<{ drills: DrillEvidence[]; present: Present }> {
    const stored = await new DrillStore(this.knex).evidence(services);
    const query = this.knex<RevisionRow>('workload_revisions');
    const rows = await (services ? query.whereIn('service', services) : query);
    const revisions = Map.groupBy(rows, row => row.service);
    const present: Present = {
      neighbourhoodOf: neighbourhoods(topology.edges),
      revisionSince: (service, environment, since) =>
        revisions
          .get(service)
          ?.find(row => row.environment === environment && row.read_at >= since)
          ?.revision ?? undefined,
    };
    return {
      drills: stored.map(each => markOutdated(each, present)),
      present,
    };
  }

  /** Gives whether the workload is another than at the last reading. */
  async saveRevision(
    where: Pick<RevisionRow, 'service' | 'environment'>,
    deployment: Deployment | undefined,
    readAt: string,
  ): Promise<boolean> {
    const before = await this.knex<RevisionRow>('workload_revisions')
      .where(where)
      .first();
    if (!before && !deployment) return false;
    const revision = deployment ? deployment.revision ?? null : REMOVED;
    await this.knex<RevisionRow>('workload_revisions')
      .insert({ ...where, revision, read_at: readAt })
      .onConflict(['service', 'environment'])
      .merge();
    return !!before && before.revision !== revision;
  }
}
