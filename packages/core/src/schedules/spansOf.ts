import { BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { LocalDay, minuteOfDay } from './LocalDay';

/** Epoch milliseconds. The end is not part of it. */
export interface Span {
  start: number;
  end: number;
}

type Window = BlackoutDefinition['window'];

function weeklySpans(
  { days, from, to, timeZone }: Extract<Window, { kind: 'weekly' }>,
  { start, end }: Span,
): Span[] {
  const spans: Span[] = [];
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
export function spansOf(window: Window, within: Span): Span[] {
  const spans =
    window.kind === 'once'
      ? [{ start: Date.parse(window.start), end: Date.parse(window.end) }]
      : weeklySpans(window, within);
  return spans.filter(
    ({ start, end }) => start < within.end && end > within.start,
  );
}

/** By bisection: once `holds` is true, it is for every later span. */
function firstWhere(spans: Span[], holds: (span: Span) => boolean): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(spans[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `spansOf` for many questions inside one period. It works each window out once. */
export function spansDuring(period: Span): typeof spansOf {
  const known = new Map<Window, Span[]>();
  return (window, within) => {
    if (within.start < period.start || within.end > period.end)
      return spansOf(window, within);
    if (!known.has(window)) known.set(window, spansOf(window, period));
    const spans = known.get(window)!;
    return spans.slice(
      firstWhere(spans, ({ end }) => end > within.start),
      firstWhere(spans, ({ start }) => start >= within.end),
    );
  };
}
