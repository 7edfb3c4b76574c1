import { Reading, Sample } from '@faultline/plugin-chaos-common';
import { DrillScope } from '../../drills/DrillScope';
import { LOAD_WINDOW_SECONDS } from '../../drills/measureLoad';
import { Recording } from '../../drills/measureStage';
import { sum } from '../../drills/Traffic';
import { countBelow } from '../../math/numbers';
import { TimeSeries, USERS } from '../Telemetry';

type Figure = (sample: Sample) => number | null | undefined;

export function secondsOf(iso: string): number {
  return Date.parse(iso) / 1000;
}

function harmFigures(
  readingOf: (sample: Sample) => Reading | null,
): Record<string, Figure> {
  return {
    'error-rate': sample => readingOf(sample)?.errorRate,
    'latency-p95-ms': sample => readingOf(sample)?.p95Ms,
    'latency-mean-ms': sample => readingOf(sample)?.meanMs,
    'queue-lag': sample => readingOf(sample)?.queueLag,
  };
}

function offeredRate({ ticks }: Recording): Figure {
  const ends = ticks.map(tick => tick.at);
  return sample => {
    const end = countBelow(ends, Date.parse(sample.at) + 1);
    const recent = ticks.slice(Math.max(0, end - 2), end);
    const seconds = sum(recent.map(tick => tick.durationMs)) / 1000;
    return seconds > 0 ? sum(recent.map(tick => tick.sent)) / seconds : null;
  };
}

/**
 * A drill's samples as series. What is measured for the target alone (its replicas, the faulted
 * path, the runner's word) is left out, since it would give the target away.
 */
export function drillMetrics(
  recording: Recording,
  { watched, timing }: DrillScope,
  { start, end }: { start: number; end: number },
): TimeSeries[] {
  const samples = recording.samples
    .map(sample => ({ sample, at: secondsOf(sample.at) }))
    .filter(({ at }) => at >= start && at <= end);
  const sources = [
    {
      service: USERS,
      windowSeconds: LOAD_WINDOW_SECONDS,
      figures: {
        'offered-rate': offeredRate(recording),
        ...harmFigures(sample => sample.load),
      },
    },
    ...watched.map(({ service }) => ({
      service,
      windowSeconds: timing.windowSeconds,
      figures: {
        requests: (sample: Sample) => sample.services[service]?.requestRate,
        // A service is down if it is silent while others are heard. If all are silent, the source is.
        readiness: ({ services }: Sample) =>
          Object.values(services).some(Boolean)
            ? Number(!!services[service])
            : null,
        ...harmFigures(sample => sample.services[service]),
      },
    })),
  ];
  return sources
    .flatMap(({ figures, ...source }) =>
      Object.entries<Figure>(figures).map(([name, figure]) => ({
        ...source,
        name,
        figure,
      })),
    )
    .map(({ figure, ...series }) => {
      const points = samples.flatMap(({ sample, at }) => {
        const value = figure(sample);
        return typeof value === 'number' ? [{ at, value }] : [];
      });
      return {
        ...series,
        times: points.map(({ at }) => at),
        values: points.map(({ value }) => value),
      };
    });
}
