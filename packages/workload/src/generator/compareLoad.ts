import { LoadTick } from '@faultline/plugin-chaos-common';
import { Rates, requestsDue } from './RateSchedule';

const TOLERANCE = 0.05;
/** The last ticks may still be on their way, and a Job's pods hear of the start a moment late. */
const LAG_SECONDS = 2;

export interface LoadComparison {
  planned: number;
  sent: number;
  fellShort: boolean;
}

/** What was sent against what was planned, from when the profile began until `end`, in epoch milliseconds. */
export function compareLoad(
  rates: Rates,
  ticks: LoadTick[],
  { start, end }: { start: number; end: number },
): LoadComparison {
  const seconds = (end - start) / 1000;
  const sent = ticks
    .filter(tick => tick.at > start)
    .reduce((sum, tick) => sum + tick.sent, 0);
  return {
    planned: Math.round(requestsDue(rates, 0, seconds)),
    sent,
    fellShort:
      sent <
      Math.floor(
        (1 - TOLERANCE) *
          requestsDue(rates, 0, Math.max(0, seconds - LAG_SECONDS)),
      ),
  };
}
