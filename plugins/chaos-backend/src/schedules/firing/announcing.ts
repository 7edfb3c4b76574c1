import { isoNow } from '@faultline/connectors';
import { toReport } from '../../drills/state/toReport';
import { ScheduleParts } from '../ScheduleParts';
import { ScheduleRecord } from '../store/ScheduleRecord';
import { decide } from './decide';
import { noticeOfDrill, noticeOfWithdrawal, teamsOf } from './notices';

/** Replaces the notice of a coming drill, if the record has one. Only whoever took it out of the store may call this. */
export function callOff(
  { notifier }: ScheduleParts,
  record: ScheduleRecord,
  why: string,
): void {
  if (record.announced)
    void notifier.notify(noticeOfWithdrawal(record, record.announced, why));
}

/** Takes back the notice of a schedule that has been paused. */
export async function withdraw(
  parts: ScheduleParts,
  id: string,
  why: string,
): Promise<void> {
  const { schedules, context } = parts;
  const record = await schedules.find(id);
  if (
    record?.announced &&
    (await schedules.announce(record, undefined, isoNow(context.clock)))
  )
    callOff(parts, record, why);
}

/** Brings what the teams in reach have been told in line with what the next slot would do now. */
export async function announce(
  parts: ScheduleParts,
  record: ScheduleRecord,
): Promise<void> {
  const { schedules, notifier, context, settings } = parts;
  const [told, at, now] = [
    record.announced,
    record.nextAt!,
    isoNow(context.clock),
  ];
  if (
    Date.parse(at) - context.clock.now() >
    settings.schedules.noticeMinutes * 60_000
  )
    return;

  const decision = await decide(parts, record);
  if ('skip' in decision) {
    // A check that cannot answer now may well answer at the slot.
    const stays = decision.skip.kind === 'error';
    if (
      (await schedules.announce(record, stays ? told : undefined, now)) &&
      !stays
    )
      callOff(parts, record, decision.skip.message);
    return;
  }
  const report = toReport(decision.drill);
  const [{ title }, teams] = [report, teamsOf(record, report)];
  if (
    !(await schedules.announce(record, { at, title, teams }, now)) ||
    told?.title === title
  )
    return;
  void notifier.notify(noticeOfDrill(record, report, 'coming'));
  if (told)
    callOff(
      parts,
      {
        ...record,
        announced: {
          ...told,
          teams: told.teams.filter(team => !teams.includes(team)),
        },
      },
      'It runs another drill, which does not reach your services.',
    );
}
