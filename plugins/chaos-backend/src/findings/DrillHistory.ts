import {
  compareDrills,
  experimentIdentity,
  updatesFromDrill,
} from '@faultline/core';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { toEvidence, toReport } from '../drills/state/toReport';
import { LogEntry } from '../drills/store/DrillLog';
import { DrillStore } from '../drills/store/DrillStore';
import { applyUpdates } from './FindingStore';
import { shortHash } from './shortHash';
import { learnFromSweep, withNovelty } from './sweepHistory';

const hashOf = ({ experiment }: DrillReport): string =>
  shortHash(experimentIdentity(experiment));

export const failedCallersOf = ({ edges = [] }: DrillReport): string[] =>
  edges.filter(({ held }) => !held).map(({ dependent }) => dependent);

/** Turns a finished drill into findings. */
export async function learnFrom(
  { drill }: LogEntry,
  transaction: Knex.Transaction,
): Promise<void> {
  const report = toReport(drill);
  // The upgrade from release 0.1.0 logs drills again that had reached the findings, but not the coverage.
  const isNew = await transaction('learned_drills')
    .insert({ drill_id: report.id, experiment_hash: hashOf(report) })
    .onConflict('drill_id')
    .ignore()
    .returning('drill_id');
  if (isNew.length === 0) return;
  if (drill.spec.sweep) {
    await learnFromSweep(transaction, drill);
    return;
  }
  await applyUpdates(
    transaction,
    updatesFromDrill(report, {
      allReplicas: toEvidence(drill)?.allReplicas ?? false,
      workloads: drill.workloads,
      earlier: await new DrillStore(transaction).evidence([report.service]),
    }),
    {
      entityRef: report.entityRef,
      owner: report.reach[0].owner,
    },
    failedCallersOf(report),
  );
}

/** Adds how a finished drill compares with the last earlier run of its experiment that passed or failed. */
export async function withComparison(
  knex: Knex,
  report: DrillReport,
): Promise<DrillReport> {
  if (report.endedAt && report.sweep) return withNovelty(knex, report);
  if (!report.endedAt || !report.underChaos) return report;
  const previous = await new DrillStore(knex).lastToProve(
    knex('learned_drills')
      .where({ experiment_hash: hashOf(report) })
      .select('drill_id'),
    report.endedAt,
  );
  return previous
    ? { ...report, comparison: compareDrills(report, previous) }
    : report;
}
