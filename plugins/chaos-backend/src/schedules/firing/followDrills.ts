import { isoNow } from '@faultline/connectors';
import { blackoutSkip, workingHoursSkip } from '@faultline/core';
import { Blackout, DrillReport } from '@faultline/plugin-chaos-common';
import { DrillStore } from '../../drills/store/DrillStore';
import { drillSpan, footprintOf } from '../Forecast';
import { ScheduleParts } from '../ScheduleParts';
import { OpenFiring } from '../store/FiringStore';
import { ScheduleRecord } from '../store/ScheduleRecord';
import { noticeOfResult } from './notices';
import { countResult } from './pausing';

/** A drill can wait behind others, and a blackout can be set after it has begun. */
function whyNotNow(
  { context }: ScheduleParts,
  { definition }: ScheduleRecord,
  report: DrillReport,
  blackouts: Blackout[],
): string | undefined {
  const now = context.clock.now();
  const footprint = footprintOf(report.environment, [
    definition.owner,
    ...report.reach.map(member => member.owner),
  ]);
  if (report.stage === 'recovery' || report.stopRequested) return undefined;
  if (report.stage !== 'queued')
    return blackoutSkip(blackouts, footprint, { start: now, end: now + 1 })
      ?.message;
  return (
    workingHoursSkip(definition, now) ??
    blackoutSkip(
      blackouts,
      footprint,
      drillSpan(definition, now, context.settings),
    )
  )?.message;
}

async function takeResult(
  parts: ScheduleParts,
  record: ScheduleRecord,
  { scheduleId, firing }: OpenFiring,
  report: DrillReport,
): Promise<void> {
  const { verdict, stopReason, summary } = report;
  if (
    !(await parts.firings.close({
      scheduleId,
      firing: { ...firing, drill: { ...firing.drill, verdict } },
    }))
  )
    return;
  void parts.notifier.notify(noticeOfResult(record, report));
  const saysNothing =
    verdict === 'aborted' &&
    stopReason?.kind !== 'guard' &&
    stopReason?.kind !== 'error';
  // It hurts nobody, so a weakness that it finds again is no reason to pause.
  const isCleanSweep = report.sweep?.finished && report.sweep.recovered;
  if (!saysNothing)
    await countResult(
      parts,
      record,
      verdict === 'passed' || isCleanSweep ? undefined : summary,
    );
}

/** Takes in the result of each scheduled drill that has ended, and stops those that may no longer run. */
export async function followDrills(
  parts: ScheduleParts,
  attempt: (id: string, work: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const { knex, firings, schedules, audit, worker, context } = parts;
  const open = await firings.open();
  if (open.length === 0) return;
  const store = new DrillStore(knex);
  const blackouts = await parts.blackouts.current(isoNow(context.clock));
  for (const each of open) {
    await attempt(each.scheduleId, async () => {
      const [record, report] = [
        await schedules.ofOpenFiring(each.scheduleId),
        await store.report(each.firing.drill.id),
      ];
      if (!record) return;
      if (report.stage === 'done') {
        await takeResult(parts, record, each, report);
        await schedules.purge();
        return;
      }
      const reason = whyNotNow(parts, record, report, blackouts);
      if (!reason) return;
      await store.requestStop(report.id, {
        kind: 'schedule',
        message: `Its schedule stopped it. ${reason.replace(/\.?$/, '.')}`,
        at: isoNow(context.clock),
      });
      worker.wake();
      await audit.record('drill-stop', {
        drillId: report.id,
        scheduleId: record.id,
        reason,
      });
    });
  }
}
