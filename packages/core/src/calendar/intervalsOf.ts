import { BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { LocalDay, minuteOfDay } from './LocalDay';

/** Epoch milliseconds. The end is not part of it. */
export interface Interval {
  start: number;
  end: number;
}

type Window = BlackoutDefinition['window'];

function weeklySpans(
  { days, from, to, timeZone }: Extract<Window, { kind: 'weekly' }>,
  { start, end }: Interval,
): Interval[] {
  const spans: Interval[] = [];
  for (
    let day = LocalDay.at(start, timeZone).plus(-1);
    day.instantOf(0) < end;
    day = day.plus(1)
  ) {
    if (days.includes(day.weekday))
      spans.push({
        start: day.instantOf(minuteOfDay(from)),
        end: (to > from ? day : day.plus(1)).instantOf(minuteOfDay(to)),
      });
  }
  return spans;
}

/** The occurrences of a window that overlap a span. */
export function intervalsOf(window: Window, within: Interval): Interval[] {
  const spans =
    window.kind === 'once'
      ? [{ start: Date.parse(window.start), end: Date.parse(window.end) }]
      : weeklySpans(window, within);
  return spans.filter(
    ({ start, end }) => start < within.end && end > within.start,
  );
}

/** By bisection: once `holds` is true, it is for every later span. */
function firstWhere(
  spans: Interval[],
  holds: (span: Interval) => boolean,
): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(spans[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `intervalsOf` for many questions inside one period. It works each window out once. */
export function intervalsDuring(period: Interval): typeof intervalsOf {
  const known = new Map<Window, Interval[]>();
  return (window, within) => {
    if (within.start < period.start || within.end > period.end)
      return intervalsOf(window, within);
    if (!known.has(window)) known.set(window, intervalsOf(window, period));
    const spans = known.get(window)!;
    return spans.slice(
      firstWhere(spans, ({ end }) => end > within.start),
      firstWhere(spans, ({ start }) => start >= within.end),
    );
  };
}
