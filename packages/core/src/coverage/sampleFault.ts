import { Fault, faultSchema, FaultType } from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { limitsOf } from '../constraints/limitsOf';
import { boundsOf } from '../constraints/Range';
import { usualFault } from '../experiments/buildExperiment';
import { Random } from '../math/seededRandom';

/** Irrational steps, one for each parameter, spread any number of repeats evenly over a range. */
const STEPS = [(Math.sqrt(5) - 1) / 2, Math.SQRT2 - 1, Math.sqrt(7) - 2];
const TRIES = 30;
/** How far from the usual value a range with an open end is sampled. */
const OPEN_END_FACTOR = 4;

/** What makes no sense in a fault, although each parameter is in range. */
export function faultProblem(fault: Fault): string | undefined {
  if (
    fault.type === 'pod-kill' &&
    (fault.times - 1) * fault.intervalSeconds >= fault.durationSeconds
  )
    return `fault.durationSeconds: ${fault.times} kills, ${fault.intervalSeconds} s apart, do not fit into ${fault.durationSeconds} s.`;
  if (fault.type === 'latency' && fault.jitterMs > fault.latencyMs)
    return `fault.jitterMs: ${fault.jitterMs} is more than latencyMs, which is ${fault.latencyMs}.`;
  return undefined;
}

/**
 * The fault for one repeat of a cell. Parameters to which the constraints give a range differ from
 * repeat to repeat; the others keep their usual value. Undefined if no sensible fault is allowed.
 */
export function sampleFault(
  type: FaultType,
  constraints: Constraints,
  {
    repeat,
    minSeconds,
    random,
  }: { repeat: number; minSeconds: number; random: Random },
): Fault | undefined {
  const limits = limitsOf(type, constraints);
  if (!limits) return undefined;
  const usual: Record<string, unknown> = usualFault(
    type,
    constraints,
    minSeconds,
  );
  const ranges = Object.entries(constraints.faults?.[type] ?? {}).map(
    ([name, range], index) => {
      const [given, value] = [boundsOf(range), usual[name] as number];
      const low = Number.isFinite(given.min)
        ? given.min
        : Math.ceil(value / OPEN_END_FACTOR);
      const high = Number.isFinite(given.max)
        ? given.max
        : Math.max(value, 1) * OPEN_END_FACTOR;
      const max = Math.min(high, limits[name].max);
      const visible = name === 'durationSeconds' ? Math.ceil(minSeconds) : 0;
      const min = Math.min(Math.max(low, limits[name].min, visible), max);
      return {
        name,
        min,
        max,
        start: random() + repeat * STEPS[index % STEPS.length],
      };
    },
  );
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const values = ranges.map(({ name, min, max, start }) => {
      const share = (start + (attempt === 0 ? 0 : random() * (repeat + 1))) % 1;
      return [name, min + Math.floor(share * (max - min + 1))];
    });
    const fault = faultSchema.parse({
      ...usual,
      ...Object.fromEntries(values),
    });
    if (fault.type === 'pod-kill')
      fault.durationSeconds = Math.min(
        Math.max(
          fault.durationSeconds,
          (fault.times - 1) * fault.intervalSeconds + 1,
        ),
        limits.durationSeconds.max,
      );
    if (!faultProblem(fault)) return fault;
  }
  // The gentlest of all: it fits if anything does.
  const longer = ['durationSeconds', 'latencyMs'];
  const gentlest = faultSchema.parse({
    ...usual,
    ...Object.fromEntries(
      ranges.map(({ name }) => [
        name,
        limits[name][longer.includes(name) ? 'max' : 'min'],
      ]),
    ),
  });
  return faultProblem(gentlest) ? undefined : gentlest;
}
