import { evidenceFromSweep } from '@faultline/core';
import { DrillEvidence, targetsOf } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill } from '../state/Drill';
import { toReport } from '../state/toReport';
import { DRILL_JSON } from './DRILL_JSON';

/** Stores what a finished sweep proved, for its service and for each caller. */
export async function saveSweepEvidence(
  transaction: Knex,
  drill: Drill,
): Promise<void> {
  const { id, spec, sweep, sweptRevisions, pipelineRevision } = drill;
  const { fault, blastRadius } = spec.experiment;
  if (!sweep || fault.type !== 'sweep' || fault.replay) return;
  const all = evidenceFromSweep(toReport(drill));
  for (const service of targetsOf(spec.experiment)) {
    const revision = sweptRevisions?.[service];
    const evidence = all
      .filter(each => each.service === service)
      .map(each => ({
        ...each,
        revision,
        // The pipeline speaks only for what it has deployed.
        ...(service === spec.experiment.target.service && { pipelineRevision }),
        neighbourhood: spec.sweep!.neighbourhoods[service],
        edges: each.edges!.map(test => ({ ...test, revision })),
      }));
    await transaction('sweep_evidence').insert({
      drill_id: id,
      service,
      environment: blastRadius.environment,
      ended_at: drill.endedAt,
      pipeline_revision: pipelineRevision ?? null,
      evidence: DRILL_JSON.sweepEvidence.write(evidence),
    });
  }
}

/** Oldest first. Without `services`, of all. */
export async function readSweepEvidence(
  knex: Knex,
  services?: string[],
): Promise<DrillEvidence[]> {
  const query = knex('sweep_evidence').orderBy('ended_at');
  if (services) query.whereIn('service', services);
  const stored: string[] = await query.pluck('evidence');
  return stored.flatMap(text => DRILL_JSON.sweepEvidence.read(text));
}

/** The id of the last sweep that covered a service. */
export async function latestSweep(
  knex: Knex,
  service: string,
  environment?: string,
): Promise<string | undefined> {
  const row = await knex('sweep_evidence')
    .where({ service, ...(environment && { environment }) })
    .orderBy('ended_at', 'desc')
    .first('drill_id');
  return row?.drill_id;
}

/** When the first sweep of the same revision ended, or else this one. */
export async function firstSweptAt(
  knex: Knex,
  drillId: string,
): Promise<string | undefined> {
  const own = await knex('sweep_evidence').where({ drill_id: drillId }).first();
  if (!own?.pipeline_revision) return own?.ended_at;
  const { service, environment, pipeline_revision: revision } = own;
  const first = await knex('sweep_evidence')
    .where({ service, environment, pipeline_revision: revision })
    .orderBy('ended_at')
    .first('ended_at');
  return first.ended_at;
}
