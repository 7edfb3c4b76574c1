import { SignalKind } from '@faultline/plugin-chaos-common';
import { asHarm, HarmSeries } from '../asHarm';
import { Timings } from '../events/Events';
import { Observations } from '../Observations';
import { countBelow, entryOf, medianOf } from '../../math/numbers';
import { USERS } from '../Telemetry';
import { surgeOf } from './surgeOf';

const BIN_SECONDS = 3;
const MAX_LOG_BINS = 2000;
/** One error line more in a bin is no news. */
const LOG_RESOLUTION = 1;

/** Load slows a service long before it makes requests fail, and it excuses no lost replica. */
const RATE_EFFECT: Partial<Record<HarmSeries['role'], number>> = {
  errors: 1 / 3,
  readiness: 0,
};

export interface WatchedSeries extends HarmSeries {
  kind: SignalKind;
  surgeAt(at: number): number;
}

/** The median of each bin, dated at the bin's end so that nothing is known before its time. */
function binned({ service, times, values }: Timings, name: string): HarmSeries {
  const bins = new Map<number, number[]>();
  times.forEach((at, index) => {
    const end = (Math.floor(at / BIN_SECONDS) + 1) * BIN_SECONDS;
    entryOf(bins, end, () => []).push(values[index]);
  });
  return {
    ...asHarm({
      service,
      name: 'duration-ms',
      times: [...bins.keys()],
      values: [...bins.values()].map(medianOf),
    }),
    name,
  };
}

function logSeries({ logs, logged }: Observations): HarmSeries[] {
  const width = Math.max(
    BIN_SECONDS,
    (logged.end - logged.start) / MAX_LOG_BINS,
  );
  const byService = Map.groupBy(logs.errors, each => each.service);
  return [...byService].map(([service, errors]) => {
    const lines = Float64Array.from(errors.flatMap(each => each.times)).sort();
    const first = Math.floor(logged.start / width) + 1;
    const times = Array.from(
      { length: Math.floor(logged.end / width) + 2 - first },
      (_, index) => (first + index) * width,
    );
    const values = times.map(
      end => countBelow(lines, end) - countBelow(lines, end - width),
    );
    return {
      ...asHarm({ service, name: 'error lines', times, values }),
      resolution: LOG_RESOLUTION,
    };
  });
}

/** Every series that can show harm, each with the rate that it is judged against: the users', or else its service's. */
export function watchedSeries(observations: Observations): WatchedSeries[] {
  const { metrics, traces } = observations;
  const surges = new Map(
    metrics
      .filter(series => series.role === 'load')
      .map(series => [series.service, surgeOf(series)] as const),
  );
  const byKind: Record<SignalKind, HarmSeries[]> = {
    metrics: metrics.filter(
      ({ role }) => role !== 'load' && role !== 'activity',
    ),
    logs: logSeries(observations),
    traces: [
      ...traces.ownTime.map(each =>
        binned(each, `own time in ${each.subject}`),
      ),
      ...traces.transit.map(each =>
        binned(each, `time on the way to ${each.subject}`),
      ),
    ],
  };
  return Object.entries(byKind).flatMap(([kind, all]) =>
    all.map(series => ({
      ...series,
      kind: kind as SignalKind,
      surgeAt: (at: number) =>
        (RATE_EFFECT[series.role] ?? 1) *
        ((surges.get(USERS) ?? surges.get(series.service))?.(at) ?? 0),
    })),
  );
}
