import { Role, roleOf, wordsOf } from './roleOf';
import { largest } from '../math/numbers';
import { TimeSeries } from './Telemetry';

/** A series turned so that higher is worse. */
export interface HarmSeries extends TimeSeries {
  role: Exclude<Role, 'success'>;
  /** A rise of about this much means nothing, however steady the series was. 0 where its unit is unknown. */
  resolution: number;
  /** The value as it was recorded. */
  recorded(value: number): number;
}

const SHARE_RESOLUTION = 0.01;
const MILLISECOND_RESOLUTION = 100;
const BACKLOG_RESOLUTION = 20;

function resolutionOf(name: string, role: Role): number {
  if (role === 'errors') return SHARE_RESOLUTION;
  const words = wordsOf(name);
  if (/\bms$/.test(words)) return MILLISECOND_RESOLUTION;
  if (/\brestarts?\b/.test(words)) return SHARE_RESOLUTION;
  return /\blag$/.test(words) ? BACKLOG_RESOLUTION : 0;
}

export function asHarm(series: TimeSeries): HarmSeries {
  const role = roleOf(series.name);
  if (role !== 'success' && role !== 'readiness') {
    const resolution = resolutionOf(series.name, role);
    return { ...series, role, resolution, recorded: value => value };
  }
  // A share, a percentage or a count: the shortfall from its best is the same in all three.
  const highest = largest(series.values, 1);
  const best =
    role === 'success' && highest > 1 ? Math.max(100, highest) : highest;
  return {
    ...series,
    values: series.values.map(value => 1 - value / best),
    role: role === 'success' ? 'errors' : role,
    resolution: SHARE_RESOLUTION,
    recorded: value => (1 - value) * best,
  };
}
