import { heldEverywhere, provesSomething } from '@faultline/core';
import { DrillEvidence } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { toEvidence, toReport } from '../drills/state/toReport';
import { DRILL_JSON } from '../drills/store/DRILL_JSON';
import { readDrills } from '../drills/store/DrillRow';
import { DrillSpec } from '../preflight/DrillSpec';

/** A gate is read every few seconds while its tab is open. */
const MAX_READ = 200;

/** By drill id, the specs of the newest finished drills among those that match, newest first. */
export async function pastSpecs(
  knex: Knex,
  matching: (drills: Knex.QueryBuilder) => Knex.QueryBuilder,
): Promise<Map<string, DrillSpec>> {
  const rows: { id: string; spec: string }[] = await matching(knex('drills'))
    .whereNotNull('ended_at')
    .whereNotNull('injected_at')
    .orderBy('ended_at', 'desc')
    .limit(MAX_READ)
    .select('id', 'spec');
  return new Map(rows.map(({ id, spec }) => [id, DRILL_JSON.spec.read(spec)]));
}

/** What each of these drills proved as a whole, a sweep and a drill of several steps too. Oldest first. */
export async function wholeEvidence(
  knex: Knex,
  ids: string[],
): Promise<DrillEvidence[]> {
  const drills = await readDrills(knex, all =>
    all.whereIn('id', ids).orderBy('ended_at'),
  );
  return drills.flatMap(drill => {
    const { spec, sweptRevisions, pipelineRevision } = drill;
    if (!spec.sweep) return toEvidence(drill) ?? [];
    const report = toReport(drill);
    const { id: drillId, service, environment, endedAt } = report;
    return provesSomething(report)
      ? {
          drillId,
          service,
          environment,
          faultType: 'sweep',
          allReplicas: true,
          hypothesisHeld: heldEverywhere(report),
          at: endedAt!,
          revision: sweptRevisions?.[service],
          pipelineRevision,
          neighbourhood: spec.neighbourhood,
        }
      : [];
  });
}
