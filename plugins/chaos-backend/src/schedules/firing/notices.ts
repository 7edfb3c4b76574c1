import { DrillReport, Pause, Skip } from '@faultline/plugin-chaos-common';
import { chaosTabPath, reportPath } from '../../notifications/paths';
import { Notice } from '../../notifications/Notifier';
import { Announcement, ScheduleRecord } from '../store/ScheduleRecord';

export const teamsOf = (
  { definition }: ScheduleRecord,
  { reach }: DrillReport,
): string[] => [
  ...new Set([definition.owner, ...reach.flatMap(({ owner }) => owner ?? [])]),
];

const timeOf = (at: string, timeZone: string): string =>
  `${new Date(at).toLocaleString('en-GB', {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
  })} (${timeZone})`;

/** A newer notice with the same scope replaces the earlier one. */
const scopeOf = ({ id }: ScheduleRecord): string => `chaos.schedule.${id}`;

export function noticeOfDrill(
  record: ScheduleRecord,
  report: DrillReport,
  moment: 'coming' | 'starting',
): Notice {
  const { name, owner, timeZone } = record.definition;

  const reached = report.reach.map(({ service }) => service);
  return {
    recipients: teamsOf(record, report),
    title: `${
      moment === 'coming'
        ? `Drill on ${timeOf(record.nextAt!, timeZone)}`
        : 'Drill starting'
    }: ${report.title}`,
    description: `The schedule "${name}" of ${owner} runs it in ${
      report.environment
    }. In reach: ${reached.slice(0, 20).join(', ')}${
      reached.length > 20 ? ' and more' : ''
    }. A blackout of your team holds it back, and anyone may stop it.`,
    topic: 'Scheduled drills',
    link: moment === 'coming' ? chaosTabPath(owner) : reportPath(report),
    scope: scopeOf(record),
  };
}

export function noticeOfWithdrawal(
  record: ScheduleRecord,
  { at, title, teams }: Announcement,
  why: string,
): Notice {
  const { name, owner, timeZone } = record.definition;
  return {
    recipients: teams,
    title: `Called off: ${title}`,
    description: `The schedule "${name}" of ${owner} does not run it on ${timeOf(
      at,
      timeZone,
    )}. ${why}`,
    severity: 'low',
    topic: 'Scheduled drills',
    link: chaosTabPath(owner),
    scope: scopeOf(record),
  };
}

export function noticeOfSkip(
  record: ScheduleRecord,
  { message }: Skip,
): Notice {
  const { name, owner, timeZone } = record.definition;
  return {
    recipients: [owner],
    title: `The schedule "${name}" could not run on ${timeOf(
      record.nextAt!,
      timeZone,
    )}`,
    description: message,
    topic: 'Scheduled drills',
    link: chaosTabPath(owner),
    scope: scopeOf(record),
  };
}

export function noticeOfResult(
  record: ScheduleRecord,
  report: DrillReport,
): Notice {
  return {
    recipients: teamsOf(record, report),
    title: `Drill ${report.verdict}: ${report.title}`,
    description: report.summary,
    severity: report.verdict === 'passed' ? 'low' : 'normal',
    topic: 'Drill results',
    link: reportPath(report),
  };
}

export function noticeOfPause(
  { definition: { name, owner } }: ScheduleRecord,
  pause: Pause,
): Notice {
  return {
    recipients: [owner],
    title: `The schedule "${name}" has paused`,
    description: `${pause.message} It stays paused until a member resumes it.`,
    topic: 'Paused schedules',
    link: chaosTabPath(owner),
  };
}
