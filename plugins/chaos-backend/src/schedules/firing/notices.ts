import { DrillReport, Pause } from '@faultline/plugin-chaos-common';
import { chaosTabPath, reportPath } from '../../notifications/paths';
import { Notice } from '../../notifications/Notifier';
import { ScheduleRecord } from '../store/ScheduleRecord';

const teamsOf = (
  { definition }: ScheduleRecord,
  { reach }: DrillReport,
): string[] => [definition.owner, ...reach.flatMap(({ owner }) => owner ?? [])];

export function noticeOfDrill(
  record: ScheduleRecord,
  report: DrillReport,
  moment: 'coming' | 'starting',
): Notice {
  const { name, owner, timeZone } = record.definition;
  const time = new Date(record.nextAt!).toLocaleString('en-GB', {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
  });
  const reached = report.reach.map(({ service }) => service);
  return {
    recipients: teamsOf(record, report),
    title: `${
      moment === 'coming' ? `Drill on ${time} (${timeZone})` : 'Drill starting'
    }: ${report.title}`,
    description: `The schedule "${name}" of ${owner} runs it in ${
      report.environment
    }. In reach: ${reached.slice(0, 20).join(', ')}${
      reached.length > 20 ? ' and more' : ''
    }. A blackout of your team holds it back, and anyone may stop it.`,
    topic: 'Scheduled drills',
    link: moment === 'coming' ? chaosTabPath(owner) : reportPath(report),
    // A newer notice of the same schedule replaces this one.
    scope: `chaos.schedule.${record.id}`,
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
