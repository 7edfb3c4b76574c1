import {
  ANNOTATIONS,
  Experiment,
  ReachMember,
  Service,
} from '@faultline/plugin-chaos-common';
import {
  Constraints,
  Objective,
  objectiveSchema,
} from '../constraints/constraintsSchema';
import { DrillSettings } from './DrillSettings';

export interface WatchedService extends ReachMember {
  entryPoint: boolean;
  /** Whether the hypothesis is measured here. */
  judged: boolean;
  /** As declared by an annotation or the constraints. */
  objective: Objective;
}

export interface SignalTiming {
  windowSeconds: number;
  lagSeconds: number;
  synthetic?: boolean;
}

/** All that guards and verdicts need to know beside the measurements. */
export interface DrillScope {
  experiment: Experiment;
  settings: DrillSettings;
  timing: SignalTiming;
  /** The services in reach that run in the environment. */
  watched: WatchedService[];
  replicas: { allowed: number; total: number };
  /** The share of the load that is known to cross the target. */
  crossingShare: number;
}

export function sendsLoad({ workload }: Experiment): boolean {
  return workload.profile !== 'existing';
}

/** A faulted service may fail. Its callers may not, and nor may the dependent of a faulted edge. */
export function isJudged(
  { role }: Pick<ReachMember, 'role'>,
  { target }: Experiment,
): boolean {
  return role === 'target'
    ? target.dependency !== undefined
    : role !== 'dependency';
}

/** An annotation comes before the constraints. Throws on one that is not a valid number. */
export function objectiveOf(
  service: Service,
  constraints: Constraints,
): Objective {
  const objective = { ...constraints.objectives[service.id] };
  for (const field of ['minSuccessRate', 'maxP99Ms'] as const) {
    const text = service.annotations[ANNOTATIONS[field]];
    if (text === undefined) continue;
    const parsed = objectiveSchema.safeParse({ [field]: Number(text) });
    if (!parsed.success) {
      const example =
        field === 'maxP99Ms'
          ? 'milliseconds, such as 800'
          : 'a share below 1, such as 0.995';
      throw new Error(
        `The annotation ${ANNOTATIONS[field]} of ${service.id} is "${text}". It must be ${example}.`,
      );
    }
    objective[field] = parsed.data[field];
  }
  return objective;
}

/** The shortest fault that is sure to fall between two scrapes. */
export function shortestVisibleSeconds({ lagSeconds }: SignalTiming): number {
  return 2 * lagSeconds;
}

/** Long enough for a whole reading to lie inside it. */
export function baselineSeconds({
  settings,
  timing,
}: Pick<DrillScope, 'settings' | 'timing'>): number {
  return Math.max(
    settings.baseline.seconds,
    timing.windowSeconds + timing.lagSeconds + 2 * settings.sampleSeconds,
  );
}

/** Long enough for the fault to leave the readings. */
export function longestRecoverySeconds({
  settings,
  timing,
}: DrillScope): number {
  return Math.max(
    settings.recovery.maxSeconds,
    timing.windowSeconds +
      2 * timing.lagSeconds +
      2 * settings.recovery.holdSeconds,
  );
}
