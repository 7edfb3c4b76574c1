import { HarmSeries } from '../asHarm';
import { countBelow, quantileOf } from '../../math/numbers';

/** Queues and measuring windows keep a surge's effect after it: it fades by a factor of e in this time. */
const FADE_SECONDS = 10;

/** Gives log(rate / usual rate) at any time, from the rate's past alone. It is 0 at or below the usual rate. */
export function surgeOf({ times, values }: HarmSeries): (at: number) => number {
  const past: number[] = [];
  let held = 0;
  const surges = values.map((rate, index) => {
    const usual = quantileOf(past, 0.5);
    const now = usual > 0 && rate > usual ? Math.log(rate / usual) : 0;
    const faded =
      index && held - (times[index] - times[index - 1]) / FADE_SECONDS;
    held = Math.max(now, faded);
    // A long surge must not become the usual rate, which is the one that the levels were learnt at.
    if (now < Math.LN2) past.splice(countBelow(past, rate), 0, rate);
    return held;
  });
  return at => surges[countBelow(times, at + 1e-6) - 1] ?? 0;
}
