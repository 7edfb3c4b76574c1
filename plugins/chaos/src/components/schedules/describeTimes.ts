import {
  BlackoutDefinition,
  Recurrence,
  Weekday,
  WEEKDAYS,
  WeeklyHours,
} from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { formatTime } from '../../format/formatTime';
import { Translate } from '../../translations';

export const MONDAY_TO_FRIDAY = WEEKDAYS.slice(0, 5);

function describeDays(t: Translate, days: Weekday[]): string {
  const ordered = WEEKDAYS.filter(day => days.includes(day));
  if (ordered.length === WEEKDAYS.length)
    return t('schedules.describeTimes.everyDay');
  return ordered.join() === MONDAY_TO_FRIDAY.join()
    ? t('schedules.describeTimes.monToFri')
    : ordered.map(day => t(`labels.weekday.${day}`)).join(', ');
}

export function describeHours(
  t: Translate,
  { days, from, to }: WeeklyHours,
): string {
  return to <= from
    ? t('schedules.describeTimes.toNextDay', {
        days: describeDays(t, days),
        from,
        to,
      })
    : t('schedules.describeTimes.hours', {
        days: describeDays(t, days),
        from,
        to,
      });
}

export function describeRecurrence(
  t: Translate,
  recurrence: Recurrence,
): string {
  return recurrence.kind === 'cron'
    ? t('schedules.describeTimes.cron', { expression: recurrence.expression })
    : t('schedules.describeTimes.daysAtTime', {
        days: describeDays(t, recurrence.days),
        time: recurrence.time,
      });
}

export function describeWindow(
  t: Translate,
  window: BlackoutDefinition['window'],
): string {
  return window.kind === 'once'
    ? t('schedules.describeTimes.once', {
        start: formatTime(window.start, { locale: t('common.locale') }),
        end: formatTime(window.end, { locale: t('common.locale') }),
        zoneName: DateTime.local().zoneName,
      })
    : `${describeHours(t, window)} (${window.timeZone})`;
}
