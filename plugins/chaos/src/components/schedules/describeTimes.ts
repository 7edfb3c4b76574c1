import {
  BlackoutDefinition,
  Recurrence,
  Weekday,
  WEEKDAYS,
  WeeklyHours,
} from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { formatTime } from '../../format/formatTime';
import { toLabel } from '../../format/words';

export const MONDAY_TO_FRIDAY = WEEKDAYS.slice(0, 5);

function describeDays(days: Weekday[]): string {
  const ordered = WEEKDAYS.filter(day => days.includes(day));
  if (ordered.length === WEEKDAYS.length) return 'Every day';
  return ordered.join() === MONDAY_TO_FRIDAY.join()
    ? 'Mon to Fri'
    : ordered.map(toLabel).join(', ');
}

export function describeHours({ days, from, to }: WeeklyHours): string {
  return `${describeDays(days)}, ${from} to ${to}${
    to <= from ? ' the next day' : ''
  }`;
}

export function describeRecurrence(recurrence: Recurrence): string {
  return recurrence.kind === 'cron'
    ? `Cron ${recurrence.expression}`
    : `${describeDays(recurrence.days)} at ${recurrence.time}`;
}

export function describeWindow(window: BlackoutDefinition['window']): string {
  return window.kind === 'once'
    ? `${formatTime(window.start)} to ${formatTime(window.end)} (${
        DateTime.local().zoneName
      })`
    : `${describeHours(window)} (${window.timeZone})`;
}
