import { isoNow } from '@faultline/connectors';
import pLimit from 'p-limit';
import { messageOf } from '../../platform/messageOf';
import { ScheduleParts } from '../ScheduleParts';
import { ScheduleRecord } from '../store/ScheduleRecord';
import { announce } from './announcing';
import { ScheduleRunner } from './ScheduleRunner';
import { followDrills } from './followDrills';

/** One slow environment must not hold up the other teams' slots. */
const AT_ONCE = 4;
/** Nor may a crowd of notices. */
const NOTICES_PER_ROUND = 40;
/** Limits, incidents and the ranking can change after a notice has gone out. */
const PREVIEW_AGAIN_MS = 2 * 60_000;

/** Backends that go through the same schedules in different orders seldom prepare the same drill. */
function shuffled(ids: string[]): string[] {
  return ids
    .map(id => ({ id, lot: Math.random() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ id }) => id);
}

/** One round of a backend's work on schedules: results, slots that are due, then notices of coming ones. */
export async function runDueSchedules(
  parts: ScheduleParts,
  signal: AbortSignal,
): Promise<void> {
  const { schedules, settings, context } = parts;
  const { clock, logger } = context;
  const [scheduleRunner, limit] = [new ScheduleRunner(parts), pLimit(AT_ONCE)];

  async function attempt(id: string, work: () => Promise<void>): Promise<void> {
    if (signal.aborted) return;
    await work().catch(error =>
      logger.error(`Schedule ${id} could not be tended: ${messageOf(error)}`),
    );
  }
  // Read anew, since another backend or a person may have got there first.
  const forEach = (
    ids: string[],
    work: (record: ScheduleRecord) => Promise<void>,
  ): Promise<unknown> =>
    Promise.all(
      ids.map(id =>
        limit(attempt, id, async () => {
          const record = await schedules.find(id);
          if (record?.nextAt) await work(record);
        }),
      ),
    );

  await followDrills(parts, attempt);
  await forEach(shuffled(await schedules.dueIds(isoNow(clock))), record =>
    scheduleRunner.fire(record),
  );
  const horizon = new Date(
    clock.now() + settings.schedules.noticeMinutes * 60_000,
  ).toISOString();
  const toPreview = async (since?: string): Promise<string[]> =>
    shuffled(await schedules.idsToPreview(isoNow(clock), horizon, since));
  await forEach(
    [
      ...(await toPreview()),
      ...(await toPreview(
        new Date(clock.now() - PREVIEW_AGAIN_MS).toISOString(),
      )),
    ].slice(0, NOTICES_PER_ROUND),
    record => announce(parts, record),
  );
}
