import {
  GuardRule,
  Reading,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { isBeyondChance, LEAST_FAILURES } from '../signals/chance';
import { descriptorOf } from '../faults/FAULTS';
import { replicasAllowed } from '../faults/replicas';
import { DrillStep } from '../experiments/DrillTerms';
import { toBasicFault } from '../faults/scenarios';
import { DrillScope, replicasOwed, WatchedService } from './DrillScope';
import { describeCounts, formatFigure, formatShare } from '../text/format';
import { countsIn, gapsIn, provenP99Ms, usersOf } from './readings';

/** Fewer requests than this in a reading's window say too little about a rate. */
const MIN_REQUESTS = 10;

export interface Breach {
  rule: GuardRule;
  message: string;
}

/** A latency that the hypothesis allows is no harm, however quick the baseline was. */
export function latencyFloorMs({
  experiment: { hypothesis },
  settings,
}: DrillScope): number {
  return (
    hypothesis.maxP99Ms ??
    Math.max(hypothesis.maxP95Ms ?? 0, settings.guards.latencyFloorMs)
  );
}

/** Decides, sample by sample, whether a fault must be stopped. */
export class Guards {
  private checkedAt?: number;
  private readonly since = new Map<string, number>();

  /** `latestEnd`, in epoch milliseconds, is when the fault's maximum duration runs out. */
  constructor(
    private readonly scope: DrillScope,
    private readonly baseline: StageMeasurements,
    private readonly latestEnd: number,
  ) {}

  /** `inPlay` are the steps whose faults are live, or have ended too lately for their targets to be well. */
  check(
    sample: Sample,
    ignored: GuardRule[] = [],
    inPlay: DrillStep[] = [this.scope.step],
  ): Breach | undefined {
    const findings: [GuardRule, string | undefined][] = [
      ['error-budget', this.errorBudget(sample)],
      ['replicas', this.replicas(sample)],
      [
        'objective',
        this.scope.watched
          .map(member => this.objective(member, sample, inPlay))
          .find(Boolean),
      ],
      ['latency', this.latency(sample)],
      ['signals-dark', this.darkness(sample)],
      ['max-duration', this.duration(sample)],
    ];
    const [rule, message] =
      findings.find(([each, found]) => found && !ignored.includes(each)) ?? [];
    return rule && { rule, message: message! };
  }

  /** Whether a condition has held in every sample for this long. */
  private lasted(
    key: string,
    holds: boolean,
    sample: Sample,
    seconds: number,
  ): boolean {
    if (!holds) {
      this.since.delete(key);
      return false;
    }
    const now = Date.parse(sample.at);
    if (!this.since.has(key)) this.since.set(key, now);
    return now - this.since.get(key)! >= seconds * 1000;
  }

  private isBusy(reading: Reading | null | undefined): reading is Reading {
    return !!reading && countsIn(reading, this.scope).requests >= MIN_REQUESTS;
  }

  /** A few seconds hold too few requests to show a share exactly. The verdict, which has them all, is stricter. */
  private failsMoreThan(share: number, reading: Reading): boolean {
    const { requests, failures } = countsIn(reading, this.scope);
    return (
      failures > share * requests &&
      (isBeyondChance(failures, requests, share) ||
        (failures >= LEAST_FAILURES && failures > 2 * share * requests + 1))
    );
  }

  private errorBudget(sample: Sample): string | undefined {
    const budget = this.scope.experiment.blastRadius.maxErrorRate;
    // The entry points count beside our load, because other people's traffic passes there too.
    const entries = this.scope.watched
      .filter(
        ({ entryPoint, service }) =>
          entryPoint && this.isBusy(sample.services[service]),
      )
      .map(({ service }) => ({
        whose: `requests at ${service}`,
        reading: sample.services[service],
      }));
    const over = [
      { whose: "users' requests", reading: usersOf(sample, this.scope) },
      ...entries,
    ].find(
      ({ reading }) =>
        reading &&
        (reading.errorRate ?? 0) > budget &&
        countsIn(reading, this.scope).failures >= LEAST_FAILURES,
    );
    return (
      over &&
      `${formatShare(over.reading!.errorRate!)} of ${
        over.whose
      } failed (${describeCounts(
        countsIn(over.reading!, this.scope),
        'the last ',
      )}), over the error budget of ${formatShare(budget)}.`
    );
  }

  private replicas(sample: Sample): string | undefined {
    const strangers = strangersIn(sample, this.scope);
    if (strangers.length > 0)
      return `The fault reached ${strangers.join(', ')}, outside the plan for ${
        this.scope.step.target.service
      }.`;
    const affected = affectedIn(sample, this.scope);
    const allowed = allowedIn(sample, this.scope);
    return affected > allowed
      ? `${affected} replicas of ${this.scope.step.target.service} were affected, and the blast radius allows ${allowed}.`
      : undefined;
  }

  private objective(
    { service, role, objective }: WatchedService,
    sample: Sample,
    inPlay: DrillStep[],
  ): string | undefined {
    const targets = inPlay.map(({ target }) => target);
    if (targets.some(target => target.service === service)) return undefined;
    const { objectiveErrorMargin, objectiveSeconds } =
      this.scope.settings.guards;
    const reading = sample.services[service];
    const usual = this.baseline.services[service]?.successRate;
    // Callers without an objective are bounded by the error budget, and a faulted edge's calls are meant to fail.
    const isBystander =
      role === 'dependency' &&
      targets.every(({ dependency }) => dependency !== service);
    const minSuccessRate =
      objective.minSuccessRate ??
      (isBystander && usual ? usual - objectiveErrorMargin : 0);
    let breach: string | undefined;
    if (
      this.isBusy(reading) &&
      this.failsMoreThan(1 - minSuccessRate, reading)
    ) {
      breach = `its success rate was ${formatShare(
        1 - reading.errorRate!,
      )}, under ${formatShare(minSuccessRate)}`;
    } else if (
      this.isBusy(reading) &&
      provenP99Ms(reading) > (objective.maxP99Ms ?? Infinity)
    ) {
      breach = `its p99 latency was ${
        reading.p99OverMs ? 'more than ' : ''
      }${formatFigure(provenP99Ms(reading), 'ms')}, over ${
        objective.maxP99Ms
      } ms`;
    }
    return this.lasted(
      `objective ${service}`,
      !!breach,
      sample,
      objectiveSeconds,
    )
      ? `${service} broke its own objective: ${breach}.`
      : undefined;
  }

  private latency(sample: Sample): string | undefined {
    const { latencyFactor, latencySeconds } = this.scope.settings.guards;
    const usual = this.baseline.users?.p99Ms ?? Infinity;
    const floorMs = latencyFloorMs(this.scope);
    const p99 = provenP99Ms(usersOf(sample, this.scope));
    return this.lasted(
      'latency',
      p99 > Math.max(usual * latencyFactor, floorMs),
      sample,
      latencySeconds,
    )
      ? `Users' p99 latency stayed above ${floorMs} ms and ${latencyFactor} times its baseline of ${formatFigure(
          usual,
          'ms',
        )} for ${latencySeconds} s.`
      : undefined;
  }

  private darkness(sample: Sample): string | undefined {
    const gaps = gapsIn(sample, this.scope);
    const { darkSeconds } = this.scope.settings.guards;
    const now = Date.parse(sample.at);
    const unwatchedSeconds = (now - (this.checkedAt ?? now)) / 1000;
    this.checkedAt = now;
    if (unwatchedSeconds > darkSeconds + this.scope.settings.sampleSeconds)
      return `The backend stood still for ${Math.round(
        unwatchedSeconds,
      )} s, in which no guard could act.`;
    return this.lasted('dark', gaps.length > 0, sample, darkSeconds)
      ? `There were no usable signals for ${darkSeconds} s from: ${gaps.join(
          ', ',
        )}.`
      : undefined;
  }

  private duration(sample: Sample): string | undefined {
    return Date.parse(sample.at) >= this.latestEnd
      ? `The fault reached its maximum duration of ${this.scope.experiment.blastRadius.maxDurationSeconds} s before it had run its course.`
      : undefined;
  }
}

/** A percentage shrinks with a service that scales in. A killed replica is no longer one of those left. */
function allowedIn(
  { replicas }: Sample,
  { step, replicas: planned }: DrillScope,
): number {
  return replicas &&
    replicas.desired < planned.total &&
    typeof step.replicas === 'object' &&
    'percent' in step.replicas &&
    descriptorOf(step.fault).replicas !== 'killed'
    ? replicasAllowed(step.replicas, replicas.desired)
    : planned.allowed;
}

/** Those that the runner says it has hit, and should not have. */
function strangersIn(
  { fault }: Sample,
  { replicas, step }: DrillScope,
): string[] {
  if (!replicas.names) return [];
  const { planned, spared } = replicas.names;
  const basic = toBasicFault(step.fault);
  const takesReplacements = basic.type === 'pod-kill' && basic.times > 1;
  // A replacement has a new name, and a pod of another namespace is named with that.
  return (fault?.affectedReplicas ?? []).filter(name =>
    takesReplacements
      ? spared.includes(name) || (name.includes('/') && !planned.includes(name))
      : !planned.includes(name),
  );
}

/** The target's replicas that are faulted or down, whichever are more. */
export function affectedIn(
  { fault, replicas }: Sample,
  scope: DrillScope,
): number {
  return Math.max(
    fault?.affectedReplicas.length ?? 0,
    replicas?.unready?.length ?? 0,
    replicas ? replicasOwed(replicas, scope) - replicas.ready : 0,
  );
}
