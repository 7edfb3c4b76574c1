import { isoNow } from '@faultline/connectors';
import { Pause } from '@faultline/plugin-chaos-common';
import { ScheduleParts } from '../ScheduleParts';
import { ScheduleRecord } from '../store/ScheduleRecord';
import { withdraw } from './announcing';
import { noticeOfPause } from './notices';

/** Pauses a schedule without anybody's asking, and tells its team. */
export async function pauseItself(
  parts: ScheduleParts,
  record: ScheduleRecord,
  pause: Pause,
): Promise<void> {
  const { schedules, audit, notifier } = parts;
  if (!(await schedules.pause(record.id, pause))) return;
  await audit.record('schedule-pause', { ...pause, scheduleId: record.id });
  void notifier.notify(noticeOfPause(record, pause));
  await withdraw(parts, record.id, pause.message);
}

/** Counts a failure or, without one, a pass. Too many failures in a row pause the schedule, and it gives true. */
export async function countResult(
  parts: ScheduleParts,
  record: ScheduleRecord,
  failure?: string,
): Promise<boolean> {
  const failures = await parts.schedules.countResult(
    record.id,
    failure !== undefined,
  );
  if (failures < parts.settings.schedules.pauseAfterFailures) return false;
  await pauseItself(parts, record, {
    kind: 'failures',
    message: `It failed ${
      failures === 1 ? 'once' : `${failures} times in a row`
    }. The last time: ${failure}`,
    at: isoNow(parts.context.clock),
  });
  return true;
}
