import { DrillReport } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { DrillRecord } from '../DrillRecord';

export interface DrillRow {
  position: number;
  id: string;
  idempotency_key: string | null;
  environment: string;
  service: string;
  entity_ref: string;
  active: boolean;
  locked: boolean;
  lease_owner: string | null;
  heartbeat: number;
  stop_request: string | null;
  injected_at: string | null;
  ended_at: string | null;
  report: string;
  work: string;
  evidence: string | null;
}

/** The columns that follow from a record. */
export function columnsOf({
  report,
  work,
  evidence,
}: DrillRecord): Partial<DrillRow> {
  const done = report.stage === 'done';
  return {
    active: !done,
    locked: done && report.cleanup === 'unconfirmed',
    injected_at: report.injection?.start ?? null,
    ended_at: report.endedAt,
    report: JSON.stringify(report),
    work: JSON.stringify(work),
    evidence: evidence ? JSON.stringify(evidence) : null,
  };
}

export function reportOf(
  row: Pick<DrillRow, 'report' | 'stop_request'>,
): DrillReport {
  return {
    ...JSON.parse(row.report),
    stopRequested: row.stop_request !== null,
  };
}

export function recordOf(row: DrillRow): DrillRecord {
  return {
    report: reportOf(row),
    work: JSON.parse(row.work),
    ...(row.evidence && { evidence: JSON.parse(row.evidence) }),
  };
}

/** Runs one at a time across all backends, by writing to the gate's only row first. */
export function atGate<T>(
  knex: Knex,
  action: (transaction: Knex.Transaction) => Promise<T>,
): Promise<T> {
  return knex.transaction(async transaction => {
    await transaction('drill_gate').update({ id: 1 });
    return action(transaction);
  });
}
