import { isoNow } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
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

/** Tells the teams in reach that do not know of this drill yet, and calls it off for those that it no longer reaches. */
export function tell(
  parts: ScheduleParts,
  record: ScheduleRecord,
  report: DrillReport,
  moment: 'coming' | 'starting',
): void {
  const told =
    record.announced?.at === record.nextAt ? record.announced : undefined;
  const teams = teamsOf(record, report);
  const informed = told?.title === report.title ? told.teams : [];
  const recipients = teams.filter(team => !informed.includes(team));
  if (recipients.length > 0)
    void parts.notifier.notify({
      ...noticeOfDrill(record, report, moment),
      recipients,
    });
  const spared = told?.teams.filter(team => !teams.includes(team)) ?? [];
  if (told && spared.length > 0)
    callOff(
      parts,
      { ...record, announced: { ...told, teams: spared } },
      'It runs another drill, which does not reach your services.',
    );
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
  const { schedules, context, settings } = parts;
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
  if (await schedules.announce(record, { at, title, teams }, now))
    tell(parts, record, report, 'coming');
}
