import { ascending, quantileOf } from '../../math/numbers';

/** A rise must hold for about a third of the time after the change. One outlier is not enough. */
const SUSTAINED = 0.7;

export interface Rise {
  usual: number;
  reached: number;
  /** The rise, in units of the usual spread. */
  surprise: number;
}

/** BARO's robust score, with a sustained level in place of the maximum, and a floor under the spread. */
export function riseOf(
  before: number[],
  after: number[],
  floor: (usual: number) => number,
): Rise {
  const sorted = ascending(before);
  const median = quantileOf(sorted, 0.5);
  // A level that the series had already taken is no part of the change.
  const recent = before.slice(-Math.max(2, Math.floor(before.length / 50)));
  const usual = Math.max(median, ascending(recent)[0]);
  const reached = quantileOf(ascending(after), SUSTAINED);
  const spread = Math.max(
    quantileOf(sorted, 0.75) - quantileOf(sorted, 0.25),
    // A series with a long tail reaches high values without any fault.
    (quantileOf(sorted, 0.9) - median) / 2,
    floor(Math.abs(usual)),
  );
  // Few values on either side leave the levels in doubt.
  const doubt = Math.sqrt(1 + 3 / before.length + 1 / after.length);
  return {
    usual,
    reached,
    surprise: spread && (reached - usual) / spread / doubt,
  };
}
