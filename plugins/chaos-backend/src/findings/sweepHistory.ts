import { sweepFindingKey, updatesFromSweep } from '@faultline/core';
import { DrillReport, SweepFinding } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill } from '../drills/state/Drill';
import { toReport } from '../drills/state/toReport';
import { firstSweptAt, saveSweepEvidence } from '../drills/store/sweepEvidence';
import { findingOf, FindingRow, idOf } from './FindingRow';
import { applyUpdates } from './FindingStore';

/** Gives each caller's owner the findings of that caller's edges. */
export async function learnFromSweep(
  transaction: Knex.Transaction,
  drill: Drill,
): Promise<void> {
  await saveSweepEvidence(transaction, drill);
  const updates = Map.groupBy(
    updatesFromSweep(toReport(drill), drill.workloads),
    ({ key }) => key.service,
  );
  for (const { service } of drill.spec.reach) {
    const { id, entityRef, owner } = service;
    if (entityRef && updates.has(id))
      await applyUpdates(transaction, updates.get(id)!, { entityRef, owner });
  }
}

/** Says which weaknesses are new: not accepted, and not on record before this revision was first swept. */
export async function withNovelty(
  knex: Knex,
  report: DrillReport,
): Promise<DrillReport> {
  const { id, environment, endedAt } = report;
  const sweep = report.sweep!;
  const since = (await firstSweptAt(knex, id)) ?? endedAt!;
  const idFor = (finding: SweepFinding): string =>
    idOf(sweepFindingKey(finding, environment));
  const rows = await knex<FindingRow>('findings').whereIn(
    'id',
    sweep.findings.filter(({ weakness }) => weakness).map(idFor),
  );
  const known = rows
    .map(row => findingOf(row, endedAt!))
    .filter(
      ({ openedAt, status, closure }) =>
        status === 'accepted' ||
        (openedAt < since && !(closure && closure.at < endedAt!)),
    )
    .map(finding => finding.id);
  const findings = sweep.findings.map(finding =>
    finding.weakness
      ? { ...finding, isNew: !known.includes(idFor(finding)) }
      : finding,
  );
  return { ...report, sweep: { ...sweep, findings } };
}
