import {
  compareDrills,
  updatesFromDrill,
  experimentIdentity,
} from '@faultline/core';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { DrillRow, recordOf, reportOf } from '../drills/store/DrillRow';
import { applyLessons } from './FindingStore';
import { shortHash } from './shortHash';

const BATCH = 50;

const hashOf = ({ experiment }: DrillReport): string =>
  shortHash(experimentIdentity(experiment));

/** Turns finished drills into findings. It works from the stored drills alone, so a backend may die at any point. */
export class DrillHistory {
  constructor(private readonly knex: Knex) {}

  /** Learns from each finished drill once, in the order in which they ended. Gives those that this call learned from. */
  async catchUp(): Promise<DrillReport[]> {
    const learned: DrillReport[] = [];
    for (;;) {
      const rows = await this.knex<DrillRow>('drills')
        .where({ active: false })
        .whereNotExists(
          this.knex('learned_drills').whereRaw('drill_id = drills.id'),
        )
        .orderBy(['ended_at', 'position'])
        .limit(BATCH);
      for (const row of rows)
        if (await this.learnFrom(row)) learned.push(reportOf(row));
      if (rows.length < BATCH) return learned;
    }
  }

  /** Adds how a finished drill compares with the last earlier run of its experiment that passed or failed. */
  async withComparison(report: DrillReport): Promise<DrillReport> {
    if (!report.endedAt || !report.underChaos) return report;
    const previous = await this.knex('drills')
      .join('learned_drills', 'drills.id', 'drill_id')
      .where({ experiment_hash: hashOf(report) })
      .whereNotNull('evidence')
      .where('ended_at', '<', report.endedAt)
      .orderBy('ended_at', 'desc')
      .first('report', 'stop_request');
    return previous
      ? { ...report, comparison: compareDrills(report, reportOf(previous)) }
      : report;
  }

  private learnFrom(row: DrillRow): Promise<boolean> {
    const { report, evidence } = recordOf(row);
    return this.knex.transaction(async transaction => {
      // A second backend waits here until the first has committed, which keeps the order.
      const claimed = await transaction('learned_drills')
        .insert({ drill_id: report.id, experiment_hash: hashOf(report) })
        .onConflict('drill_id')
        .ignore()
        .returning('drill_id');
      if (claimed.length === 0) return false;
      await applyLessons(
        transaction,
        updatesFromDrill(report, evidence?.allReplicas ?? false),
        {
          entityRef: report.entityRef,
          owner: report.reach[0].owner,
        },
      );
      return true;
    });
  }
}
