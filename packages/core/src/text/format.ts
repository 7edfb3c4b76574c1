import { Bound, LatencyRange } from '@faultline/plugin-chaos-common';
import { nameSteps } from './steps';

/** Never rounds to 0% or 100% what is neither. */
export function formatShare(share: number): string {
  const percent = Math.round(share * 1000) / 10;
  if (percent === 100 && share < 1) return '99.9%';
  return percent === 0 && share > 0 ? 'under 0.1%' : `${percent}%`;
}

export function formatFigure(value: number, unit: Bound['unit']): string {
  if (unit === 'share') return formatShare(value);
  if (unit === 'seconds')
    return `${value < 10 ? Math.round(value * 10) / 10 : Math.round(value)} s`;
  return `${Math.round(value)}${unit === 'ms' ? ' ms' : ''}`;
}

/** Such as "114 of 300 in 30 s". */
export function describeCounts(
  { requests, failures, seconds }: NonNullable<Bound['counts']>,
  which = '',
): string {
  return `${failures} of ${requests} in ${which}${formatFigure(
    seconds,
    'seconds',
  )}`;
}

/** Such as "62%", or "at most 250 ms" from a histogram. */
export function formatObserved({ observed, observedIs, unit }: Bound): string {
  return `${observedIs ? `${observedIs.replace('-', ' ')} ` : ''}${formatFigure(
    observed,
    unit,
  )}`;
}

/** A percentile as exactly as it is known. */
export function formatPercentile(
  ms: number | null,
  range?: LatencyRange,
): string {
  if (!range) return ms === null ? 'unknown' : formatFigure(ms, 'ms');
  return range.atMostMs === null
    ? `over ${range.overMs} ms`
    : `${range.overMs} to ${range.atMostMs} ms`;
}

/** Such as "success rate for users was 62% (114 of 300 requests failed in 30 s), and must be at least 99%". */
export function describeBound(bound: Bound): string {
  const { label, subject, route, counts, unit, direction, limit } = bound;
  const where = `${subject === 'users' ? 'for users' : `at ${subject}`}${
    bound.steps ? ` during ${nameSteps(bound.steps)}` : ''
  }`;
  if (route) return `${route} failed ${where} (${describeCounts(counts!)})`;
  return `${label.toLocaleLowerCase('en-US')} ${where} was ${formatObserved(
    bound,
  )}${
    counts
      ? ` (${counts.failures} of ${
          counts.requests
        } requests failed in ${formatFigure(counts.seconds, 'seconds')})`
      : ''
  }, and must be ${direction.replace('-', ' ')} ${formatFigure(limit, unit)}`;
}
