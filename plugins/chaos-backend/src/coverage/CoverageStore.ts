import { cellOf, earnsCoverage } from '@faultline/core';
import {
  Cell,
  DrillReport,
  hasSeveralSteps,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { toReport } from '../drills/state/toReport';
import { DrillLog } from '../drills/store/DrillLog';
import { readSweepEvidence } from '../drills/store/sweepEvidence';

/** A drill that earned coverage. */
export interface CoveringDrill extends Cell {
  id: string;
  dependency?: string;
  passed: boolean;
}

interface CellRow {
  drill_id: string;
  dependency: string;
  fault: Cell['fault'];
  profile: Cell['profile'];
  outcome: 'passed' | 'failed' | 'none';
}

function rowOf(report: DrillReport): CellRow {
  const { fault, profile } = cellOf(report.experiment);
  const outcome = report.verdict === 'passed' ? 'passed' : 'failed';
  return {
    drill_id: report.id,
    dependency: report.experiment.target.dependency ?? '',
    fault,
    profile,
    // What several faults did cannot be pinned on one cell.
    outcome:
      earnsCoverage(report) &&
      !hasSeveralSteps(report.experiment) &&
      !report.sweep
        ? outcome
        : 'none',
  };
}

export class CoverageStore {
  private constructor(
    private readonly knex: Knex,
    private readonly catchUp: () => Promise<void>,
  ) {}

  static async create(knex: Knex, log: DrillLog): Promise<CoverageStore> {
    const catchUp = await log.follow({
      name: 'coverage',
      types: ['done'],
      async store({ drill }, transaction) {
        await transaction<CellRow>('drill_cells')
          .insert(rowOf(toReport(drill)))
          .onConflict('drill_id')
          .ignore();
      },
    });
    return new CoverageStore(knex, catchUp);
  }

  /** The oldest first. */
  async drillsOf(
    services: string[],
    environment?: string,
  ): Promise<CoveringDrill[]> {
    await this.catchUp();
    const rows: (CellRow & { service: string })[] = await this.knex(
      'drill_cells',
    )
      .join('drills', 'drills.id', 'drill_cells.drill_id')
      .whereIn('service', services)
      .where(environment ? { environment } : {})
      .whereNot({ outcome: 'none' })
      .orderBy('position')
      .select('service', 'drill_cells.*');
    const swept = (await readSweepEvidence(this.knex, services))
      .filter(each => !environment || each.environment === environment)
      .map(
        ({
          drillId,
          service,
          dependency,
          faultType,
          hypothesisHeld,
        }): CoveringDrill => ({
          id: drillId,
          service,
          dependency,
          fault: faultType as Cell['fault'],
          profile: 'steady',
          passed: hypothesisHeld,
        }),
      );
    // A drill of a cell says more than a sweep, so it comes later.
    return swept.concat(
      rows.map(
        ({ drill_id, service, dependency, fault, profile, outcome }) => ({
          id: drill_id,
          service,
          dependency: dependency || undefined,
          fault,
          profile,
          passed: outcome === 'passed',
        }),
      ),
    );
  }
}
