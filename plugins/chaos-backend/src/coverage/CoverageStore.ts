import { cellOf, earnsCoverage } from '@faultline/core';
import { Cell, DrillReport } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';

const REPORTS_AT_ONCE = 100;

/** A drill that earned coverage. */
export interface CoveringDrill extends Cell {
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
    outcome: earnsCoverage(report) ? outcome : 'none',
  };
}

export class CoverageStore {
  constructor(private readonly knex: Knex) {}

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
    return rows.map(({ service, dependency, fault, profile, outcome }) => ({
      service,
      dependency: dependency || undefined,
      fault,
      profile,
      passed: outcome === 'passed',
    }));
  }

  /** Cells are taken from the stored reports, so a backend that dies just after a drill loses none. */
  private async catchUp(): Promise<void> {
    for (;;) {
      const unread: { report: string }[] = await this.knex('drills')
        .leftJoin('drill_cells', 'drills.id', 'drill_cells.drill_id')
        .where({ active: false, drill_id: null })
        .orderBy('position')
        .limit(REPORTS_AT_ONCE)
        .select('report');
      if (unread.length === 0) return;
      await this.knex<CellRow>('drill_cells')
        .insert(unread.map(({ report }) => rowOf(JSON.parse(report))))
        .onConflict('drill_id')
        .ignore();
    }
  }
}
