import { Recurrence, ScheduleDefinition } from '@faultline/plugin-chaos-common';
import { CronTime } from 'cron';
import { LocalDay, minuteOfDay } from './LocalDay';

export type Timing = Pick<ScheduleDefinition, 'recurrence' | 'timeZone'>;

/** 29 February comes at least this often. */
const LONGEST_GAP_DAYS = 8 * 366;

interface DailyRule {
  isOn(day: LocalDay): boolean;
  minutes: number[];
}

/** The library parses. The stepping is ours, so that both forms meet a clock change alike. */
function cronRule(expression: string): DailyRule {
  if (!expression.startsWith('@') && expression.split(/\s+/).length !== 5)
    throw new RangeError(
      'It needs five fields: minute, hour, day of month, month and day of week',
    );
  const [, ...fields] = new CronTime(expression).toJSON();
  const [minutes, hours, dates, months, weekdays] = fields.map(field => {
    const values = new Set(field.split(',').map(Number));
    return (value: number) => field === '*' || values.has(value);
  });
  // As in cron: with both kinds of day restricted, either will do.
  const isEitherDay = fields[2] !== '*' && fields[4] !== '*';
  return {
    minutes: [...Array(24 * 60).keys()].filter(
      minute => hours(Math.floor(minute / 60)) && minutes(minute % 60),
    ),
    isOn({ date }) {
      const matches = [dates(date.getUTCDate()), weekdays(date.getUTCDay())];
      return (
        months(date.getUTCMonth() + 1) &&
        (isEitherDay ? matches.includes(true) : !matches.includes(false))
      );
    },
  };
}

function ruleOf(recurrence: Recurrence): DailyRule {
  return recurrence.kind === 'cron'
    ? cronRule(recurrence.expression)
    : {
        isOn: day => recurrence.days.includes(day.weekday),
        minutes: [minuteOfDay(recurrence.time)],
      };
}

function* allSlotsAfter(
  { recurrence, timeZone }: Timing,
  after: number,
): Generator<number> {
  const { isOn, minutes } = ruleOf(recurrence);
  let last = after;
  // From the day before, whose last slots a clock change can push over midnight.
  for (
    let day = LocalDay.at(after, timeZone).plus(-1), idle = 0;
    idle < LONGEST_GAP_DAYS;
    day = day.plus(1), idle++
  ) {
    if (!isOn(day)) continue;
    idle = 0;
    for (const slot of minutes.map(day.instantOf, day).sort((a, b) => a - b)) {
      if (slot > last) yield (last = slot);
    }
  }
}

/** The first slots after an instant, in epoch milliseconds. Throws if the cron expression is not one. */
export function slotsAfter(
  timing: Timing,
  after: number,
  { count, until = Infinity }: { count: number; until?: number },
): number[] {
  const slots: number[] = [];
  for (const slot of allSlotsAfter(timing, after)) {
    if (slot > until || slots.push(slot) === count) break;
  }
  return slots;
}
