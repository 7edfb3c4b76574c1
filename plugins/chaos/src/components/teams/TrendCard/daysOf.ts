import { Trend } from '@faultline/plugin-chaos-common';
import { DateTime, Interval } from 'luxon';

const FEWEST_DAYS = 7;

/** Every day from the first that was recorded, so that one which was not leaves a gap. */
export function daysOf({ to, lines }: Trend): string[] {
  const last = DateTime.fromISO(to, { zone: 'utc' });
  const first = DateTime.min(
    last.minus({ days: FEWEST_DAYS - 1 }),
    ...lines.flatMap(({ points }) =>
      points
        .slice(0, 1)
        .map(({ day }) => DateTime.fromISO(day, { zone: 'utc' })),
    ),
  );
  return Interval.fromDateTimes(first, last.plus({ days: 1 }))
    .splitBy({ days: 1 })
    .map(({ start }) => start!.toISODate());
}
