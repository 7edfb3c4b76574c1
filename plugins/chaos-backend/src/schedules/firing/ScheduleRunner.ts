import { isoNow } from '@faultline/connectors';
import { slotsAfter } from '@faultline/core';
import { Firing, Skip, SkipKind } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { toReport } from '../../drills/state/toReport';
import { DrillStore } from '../../drills/store/DrillStore';
import { nextSlot } from '../checkDefinition';
import { ScheduleParts } from '../ScheduleParts';
import { FiringStore } from '../store/FiringStore';
import { ScheduleRecord } from '../store/ScheduleRecord';
import { ScheduleStore } from '../store/ScheduleStore';
import { callOff, tell } from './announcing';
import { decide, Decision } from './decide';
import { noticeOfSkip } from './notices';
import { countResult, pauseItself } from './pausing';

/** A slot that no backend reached within this time is missed. */
const GRACE_MS = 5 * 60_000;
const MISSED_RECORDED = 100;
const MISSED: Skip = {
  kind: 'missed',
  message:
    'No backend reached this slot in time. A missed slot is never made up for.',
};
const STILL_RUNNING: Skip = {
  kind: 'still-running',
  message: "The schedule's previous drill has not ended.",
};
const FAILURES: SkipKind[] = ['error', 'forbidden', 'nothing-to-run'];
const QUEUE_REFUSALS: Record<string, SkipKind> = {
  ConflictError: 'stop-all',
  QueueFullError: 'queue-full',
};

/** Turns each slot into one drill or one recorded skip, however many backends try at once. */
export class ScheduleRunner {
  constructor(private readonly parts: ScheduleParts) {}

  async fire(record: ScheduleRecord): Promise<void> {
    const { context, firings } = this.parts;
    const [now, at] = [context.clock.now(), record.nextAt!];
    const slot = Date.parse(at);
    if (slot > now) return;
    const due = [
      slot,
      ...slotsAfter(record.definition, slot, {
        count: MISSED_RECORDED - 1,
        until: now,
      }),
    ];
    const missed = due.filter(
      (each, index) => index < due.length - 1 || now - each > GRACE_MS,
    );
    if (missed.length > 0) {
      const after = missed.length === MISSED_RECORDED ? now : missed.at(-1)!;
      await this.commit(record, after, async () =>
        missed.map(each => ({
          at: new Date(each).toISOString(),
          skip: MISSED,
        })),
      );
      return;
    }
    const decision = (await firings.hasOpen(record.id))
      ? { skip: STILL_RUNNING }
      : await decide(this.parts, record);
    const [firing] = await this.commit(record, slot, async transaction => [
      { at, ...(await this.carryOut(decision, transaction)) },
    ]);
    if (firing) await this.followUp(record, firing, decision);
  }

  /** Moving the schedule on, queueing its drill and recording the slot happen together or not at all. */
  private async commit(
    record: ScheduleRecord,
    after: number,
    outcome: (transaction: Knex) => Promise<Firing[]>,
  ): Promise<Firing[]> {
    const { knex, audit, notifier, context } = this.parts;
    const firings = await knex.transaction(async transaction => {
      if (
        !(await new ScheduleStore(transaction).advance(
          record,
          nextSlot(record.definition, after),
        ))
      )
        return [];
      const outcomes = await outcome(transaction);
      await new FiringStore(transaction).add(record.id, outcomes);
      return outcomes;
    });
    for (const firing of firings) {
      const { at, skip, drill } = firing;
      notifier.onFiring(firing, context.clock.now());
      if (skip && at === record.announced?.at)
        callOff(this.parts, record, skip.message);
      await audit.record(drill ? 'schedule-fire' : 'schedule-skip', {
        ...{
          scheduleId: record.id,
          owner: record.definition.owner,
          by: record.authorisedBy,
          at,
        },
        ...(drill ? { drillId: drill.id, title: drill.title } : skip),
      });
    }
    return firings;
  }

  private async carryOut(
    decision: Decision,
    transaction: Knex,
  ): Promise<Omit<Firing, 'at'>> {
    if ('skip' in decision) return decision;
    try {
      const { id, title, entityRef } = await new DrillStore(transaction).add(
        decision.drill,
        { maxActive: this.parts.settings.limits.queuedDrills },
      );
      return { drill: { id, title, entityRef, verdict: null } };
    } catch (error) {
      const { name, message } = error as Error;
      if (!QUEUE_REFUSALS[name]) throw error;
      return { skip: { kind: QUEUE_REFUSALS[name], message } };
    }
  }

  private async followUp(
    record: ScheduleRecord,
    { skip }: Firing,
    decision: Decision,
  ): Promise<void> {
    const { worker, notifier, context } = this.parts;
    if (skip?.kind === 'not-authorised')
      await pauseItself(this.parts, record, {
        ...skip,
        kind: skip.kind,
        at: isoNow(context.clock),
      });
    if (skip && FAILURES.includes(skip.kind)) {
      const hasPaused = await countResult(this.parts, record, skip.message);
      // Nobody may find out weeks later that nothing has run.
      if (!hasPaused && !record.announced)
        void notifier.notify(noticeOfSkip(record, skip));
    }
    if (skip || !('drill' in decision)) return;
    worker.wake();
    tell(this.parts, record, toReport(decision.drill), 'starting');
  }
}
