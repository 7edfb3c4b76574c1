import { countBelow, largest } from '../math/numbers';
import { listed } from '../text/wording';
import { roleOf, wordsOf } from './roleOf';
import { Telemetry, TimeSeries, USERS } from './Telemetry';

/** A series that lacks fewer rows than this may only have missed some scrapes. */
const MIN_ROWS = 3;

/** Prometheus has no series of errors or restarts until the first one. */
function countsEvents({ name }: TimeSeries): boolean {
  return roleOf(name) === 'errors' || /\brestarts?\b/.test(wordsOf(name));
}

function withLeadingZeros(series: TimeSeries, rows: number[]): TimeSeries {
  const before = rows.slice(0, countBelow(rows, series.times[0]));
  return before.length < MIN_ROWS || !countsEvents(series)
    ? series
    : {
        ...series,
        times: [...before, ...series.times],
        values: [...before.map(() => 0), ...series.values],
      };
}

function rowsOf(metrics: TimeSeries[]): number[] {
  return [...new Set(metrics.flatMap(({ times }) => times))].sort(
    (a, b) => a - b,
  );
}

/** Whether the rows that are missing before and after are more than the usual pause between these. */
function missingEnds(
  own: number[],
  rows: number[],
): { start: boolean; end: boolean } {
  const places = own.map(at => countBelow(rows, at));
  const pauses = places.slice(1).map((place, at) => place - places[at]);
  const telling = MIN_ROWS * largest([1, ...pauses]);
  return {
    start: places[0] >= telling,
    end: rows.length - 1 - places.at(-1)! >= telling,
  };
}

function fellSilent(own: number[], rows: number[]): boolean {
  return own.length >= MIN_ROWS && missingEnds(own, rows).end;
}

/**
 * Makes evidence of what a recording lacks. Errors that begin were 0 before, and a service whose
 * series all end has stopped answering, unless its callers have stopped too.
 */
export function readAbsences(telemetry: Telemetry): Telemetry {
  const recorded = telemetry.metrics.filter(({ times }) => times.length > 0);
  // A drill's own export has no value wherever there was no request, and measures the rest.
  if (recorded.some(({ service }) => service === USERS)) return telemetry;
  const rows = rowsOf(recorded);
  const lasting = recorded.filter(series => !countsEvents(series));
  const silent = new Map(
    [...Map.groupBy(lasting, ({ service }) => service)]
      .map(([service, own]) => [service, rowsOf(own)] as const)
      .filter(([, own]) => fellSilent(own, rows)),
  );
  const hasTraffic = (service: string): boolean => {
    const callers = telemetry.edges.filter(({ to }) => to === service);
    return (
      callers.length === 0 || callers.some(({ from }) => !silent.has(from))
    );
  };
  const reporting = [...silent]
    .filter(([service]) => hasTraffic(service))
    .map(([service, own]): TimeSeries => {
      const times = rows.filter(at => at >= own[0]);
      const values = times.map(at => Number(at <= own.at(-1)!));
      return {
        service,
        name: 'readiness, judged by its last metric,',
        times,
        values,
      };
    });
  return {
    ...telemetry,
    metrics: [
      ...telemetry.metrics.map(series =>
        series.times.length > 0 ? withLeadingZeros(series, rows) : series,
      ),
      ...reporting,
    ],
  };
}

/** Tells of the series that cannot be compared across a change, since they lie on one side of it. */
export function oneSidedSeries(
  metrics: TimeSeries[],
  changeAt: number,
): string[] {
  const oneSided = metrics
    .filter(({ times }) => !(times[0] < changeAt && times.at(-1)! >= changeAt))
    .map(({ service, name }) => `${service}_${name}`);
  if (oneSided.length === 0) return [];
  return [
    oneSided.length === metrics.length
      ? `No series has values both before and after ${new Date(
          changeAt * 1000,
        ).toISOString()}. Check injectTime, and that times without a zone are in UTC.`
      : `Not compared, for lack of values before or after the failure: ${listed(
          oneSided,
          5,
        )}.`,
  ];
}

/** Tells of the series that begin late or end early, which may be the very failure that no change shows. */
export function partialSeries(metrics: TimeSeries[]): string[] {
  if (metrics.some(({ service }) => service === USERS)) return [];
  const rows = rowsOf(metrics);
  const partial = metrics
    .filter(({ times }) => {
      const { start, end } = missingEnds(times, rows);
      return times.length > 0 && (start || end);
    })
    .map(({ service, name }) => `${service}_${name}`);
  return partial.length === 0
    ? []
    : [`Recorded for only a part of the time: ${listed(partial, 5)}.`];
}
