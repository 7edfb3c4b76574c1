import { Point, Size } from './inColumns';

/** How far to the right of its middle an edge may be pulled, the gentlest first. */
const BENDS = [...Array(16).keys()].flatMap(step => [20 * step, -20 * step]);
const SAMPLES = 32;
const CLEARANCE = 4;

/** The bend with which an edge passes behind the fewest boxes, where it would seem to be theirs. */
export function bendAround(
  from: Point,
  to: Point,
  boxes: (Point & Size)[],
): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  let best = { bend: 0, hits: Infinity };
  for (const bend of BENDS) {
    let hits = 0;
    for (let t = 0; t < 1; t += 1 / SAMPLES) {
      // A quadratic curve.
      const aside = (2 * t * (1 - t) * bend) / length;
      const [x, y] = [
        from.x + t * dx - aside * dy,
        from.y + t * dy + aside * dx,
      ];
      if (
        boxes.some(
          box =>
            Math.abs(x - box.x) < box.width / 2 + CLEARANCE &&
            Math.abs(y - box.y) < box.height / 2 + CLEARANCE,
        )
      )
        hits++;
    }
    if (hits === 0) return bend;
    if (hits < best.hits) best = { bend, hits };
  }
  return best.bend;
}
