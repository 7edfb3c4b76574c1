import {
  ANNOTATIONS,
  FoundMetric,
  Objective,
  objectiveSchema,
  overlap,
  ReachMember,
  Service,
  ServiceSignal,
  SignalDiscovery,
  SignalTiming,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { Callee } from '../experiments/calleeOf';
import { DrillStep, DrillTerms } from '../experiments/DrillTerms';
import { DrillSettings } from './DrillSettings';

export interface WatchedService extends ReachMember {
  entryPoint: boolean;
  /** Whether the hypothesis is measured here. */
  judged: boolean;
  /** As declared by an annotation or the constraints. */
  objective: Objective;
  /** What its source found. Absent where the source does not tell. */
  signal?: ServiceSignal;
}

/** All that guards and verdicts need to know of one step, beside the measurements. */
export interface DrillScope {
  experiment: DrillTerms;
  step: DrillStep;
  /** The drill's other steps. */
  otherSteps?: DrillStep[];
  /** The services in reach whose calls lead to this step's target. */
  upstream?: string[];
  settings: DrillSettings;
  timing: SignalTiming;
  /** The services in reach that run in the environment. */
  watched: WatchedService[];
  /** As they were when the fault was planned. */
  replicas: {
    allowed: number;
    total: number;
    /** The names of those that get the fault, and of the others. */
    names?: { planned: string[]; spared: string[] };
  };
  /** The share of the load that is known to cross the target. */
  crossingShare: number;
  /** The callers' own counter of their calls across the faulted path. */
  path?: FoundMetric;
  pathMayAppear?: boolean;
  /** The far end of the faulted calls: the dependency, or else the target. */
  callee?: Callee;
  /** Whether the runner may count what meets the fault. */
  runnerCounts?: boolean;
}

export function withDiscovery(
  scope: DrillScope,
  { services, path, pathMayAppear, timing }: SignalDiscovery,
): DrillScope {
  return {
    ...scope,
    timing,
    path,
    pathMayAppear,
    watched: scope.watched.map(member => ({
      ...member,
      signal: services.find(({ service }) => service === member.service),
    })),
  };
}

/** Whether its readings can vouch for it, so that a lack of them is a gap. */
export function isWatchable({ signal }: WatchedService): boolean {
  return !signal || signal.state === 'measured' || signal.state === 'idle';
}

export function isSynthetic(
  id: string,
  { watched, timing }: DrillScope,
): boolean {
  return !!(
    timing.synthetic ||
    watched.find(({ service }) => service === id)?.signal?.synthetic
  );
}

/** Whether its real traffic is seen, all of it. */
export function isRead(member: WatchedService, scope: DrillScope): boolean {
  return isWatchable(member) && !isSynthetic(member.service, scope);
}

/** Where another step's fault is live too, what users see may be the work of either. */
export function sharesItsTime({ step, otherSteps = [] }: DrillScope): boolean {
  return otherSteps.some(other => overlap(step, other));
}

/** How many replicas should be ready. Those that an autoscaler has added since the plan are no loss while they start. */
export function replicasOwed(
  { desired }: { desired: number },
  { replicas }: DrillScope,
): number {
  return Math.min(desired, replicas.total);
}

export function sendsLoad({ workload }: DrillTerms): boolean {
  return workload.profile !== 'existing';
}

/** A faulted service may fail. Its callers may not, and nor may the dependent of a faulted edge. */
export function isJudged(
  { service, role }: Pick<ReachMember, 'service' | 'role'>,
  steps: DrillStep[],
): boolean {
  return role === 'target'
    ? steps.every(
        ({ target, consumer }) =>
          target.service !== service ||
          (target.dependency && !consumer?.isWorker),
      )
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

/** How long it can take until a reading holds nothing from before now. */
export function wholeReadingSeconds({
  windowSeconds,
  lagSeconds,
  delaySeconds = 0,
}: SignalTiming): number {
  return windowSeconds + lagSeconds + delaySeconds;
}

/** How much longer than planned a baseline may wait for a late source. */
export const LONGEST_SEARCH_SECONDS = 220;

/** Long enough for a whole reading to lie inside it. */
export function baselineSeconds({
  settings,
  timing,
}: Pick<DrillScope, 'settings' | 'timing'>): number {
  return Math.max(
    settings.baseline.seconds,
    wholeReadingSeconds(timing) + 2 * settings.sampleSeconds,
  );
}

/** How soon after the fault a consumer's backlog must be gone. */
export function drainSeconds({
  experiment,
}: Pick<DrillScope, 'experiment'>): number {
  return experiment.hypothesis.maxDrainSeconds ?? 60;
}

/** Long enough for a backlog to drain, and for the fault to leave the readings. */
export function longestRecoverySeconds(scope: DrillScope): number {
  const { settings, timing, step, otherSteps = [] } = scope;
  return Math.max(
    settings.recovery.maxSeconds,
    ([step, ...otherSteps].some(each => each.consumer)
      ? drainSeconds(scope)
      : 0) +
      wholeReadingSeconds(timing) +
      timing.lagSeconds +
      2 * settings.recovery.holdSeconds,
  );
}
