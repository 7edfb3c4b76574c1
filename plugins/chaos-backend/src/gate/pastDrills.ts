import { heldEverywhere, provesSomething } from '@faultline/core';
import { DrillEvidence, Experiment } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill } from '../drills/state/Drill';
import { toEvidence, toReport } from '../drills/state/toReport';
import { DRILL_JSON } from '../drills/store/DRILL_JSON';
import { readDrills } from '../drills/store/DrillRow';

/** A gate is read every few seconds while its tab is open. */
const MAX_READ = 200;

/** By drill id, the experiments of the newest finished drills among those that match, newest first. */
export async function pastExperiments(
  knex: Knex,
  matching: (drills: Knex.QueryBuilder) => Knex.QueryBuilder,
): Promise<Map<string, Experiment>> {
  const rows: { id: string; spec: string }[] = await matching(knex('drills'))
    .whereNotNull('ended_at')
    .whereNotNull('injected_at')
    .orderBy('ended_at', 'desc')
    .limit(MAX_READ)
    .select('id', 'spec');
  return new Map(
    rows.map(({ id, spec }) => [id, DRILL_JSON.spec.read(spec).experiment]),
  );
}

/** Oldest first. */
export function drillsWith(knex: Knex, ids: string[]): Promise<Drill[]> {
  return readDrills(knex, all => all.whereIn('id', ids).orderBy('ended_at'));
}

/** What a drill proved as a whole, a sweep and a drill of several steps too. */
export function wholeEvidence(drill: Drill): DrillEvidence | undefined {
  const { spec, sweptRevisions, pipelineRevision } = drill;
  if (!spec.sweep) return toEvidence(drill) ?? undefined;
  const report = toReport(drill);
  if (!provesSomething(report)) return undefined;
  const { id: drillId, service, environment, endedAt } = report;
  return {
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
  };
}
