import {
  Bound,
  DrillReport,
  Injection,
  Measurement,
  StageMeasurements,
  StopReason,
  Verdict,
} from '@faultline/plugin-chaos-common';
import { blastRadiusBounds } from './blastRadiusBounds';
import { coverageOf } from './coverageOf';
import {
  blindSpot,
  failuresOfNoRoute,
  missedKills,
  silencedRoute,
  thinnedTraffic,
  tooLittleTraffic,
  undecidedLatency,
  unknownStatuses,
  untriedRoute,
} from './inconclusiveReasons';
import { DrillScope } from './DrillScope';
import { effectOnCallee, effectOnLoad } from './effects';
import { InjectionTimeline } from './InjectionTimeline';
import { describeBound } from '../text/format';
import {
  hypothesisBounds,
  secondsOfStage,
  throughputOf,
} from './hypothesisBounds';
import { judgeBacklog } from './judgeBacklog';
import { judgeRoutes, routeBounds } from './judgeRoutes';
import {
  baselineTraffic,
  faultTraffic,
  intervalOf,
  Recording,
  toMeasurements,
} from './measureStage';
import { proveInjection } from './proveInjection';
import { Recovery } from './RecoveryWatch';
import { timelineOf } from './timelineOf';
import { trafficOf } from './trafficOf';

const HARM_RULES = ['error-budget', 'latency', 'objective'];

export interface DrillOutcome {
  recording: Recording;
  baseline: StageMeasurements;
  /** The load offered under chaos, as a multiple of the baseline's. */
  offeredFactor?: number;
  /** From when, in epoch milliseconds, another step answers for the backlog. */
  backlogUntil?: number;
  trace: InjectionTimeline;
  stopReason: StopReason | null;
  cleanupConfirmed: boolean;
  /** Null where it was not waited for. */
  recovery: Recovery | null;
}

export type Judgement = Pick<
  DrillReport,
  | 'hypothesisHeld'
  | 'underChaos'
  | 'traffic'
  | 'bounds'
  | 'degradation'
  | 'routes'
  | 'timeline'
  | 'coverage'
> & {
  verdict: Verdict;
  proof: Pick<Injection, 'proven' | 'evidence'>;
  /** Why the verdict is `failed` or `inconclusive`, as a clause. */
  cause?: string;
};

export interface Assessment
  extends Omit<Judgement, 'verdict' | 'hypothesisHeld' | 'cause'> {
  /** The first bound of the hypothesis that broke. */
  broken?: Bound;
  /** Why the hypothesis cannot be said to have held, as a clause. */
  doubt?: string;
}

function degradationOf(
  before: Measurement | null,
  during: Measurement | null,
): DrillReport['degradation'] {
  if (!before || !during) return null;
  const change = (
    usual: number | null,
    now: number | null,
    worse: 1 | -1,
  ): number | null =>
    usual && now !== null
      ? Math.round((worse * 1000 * (now - usual)) / usual) / 10 || 0
      : null;
  return {
    successRate: change(before.successRate, during.successRate, -1),
    p95: change(before.p95Ms, during.p95Ms, 1),
    p99: change(before.p99Ms, during.p99Ms, 1),
    throughput: change(throughputOf(before), throughputOf(during), -1),
  };
}

/** What was measured while one fault was live. */
export function assessFault(
  outcome: DrillOutcome,
  scope: DrillScope,
): Assessment {
  const { recording, baseline, trace, stopReason, recovery } = outcome;
  const samples = recording.samples.filter(sample => sample.stage === 'inject');
  const before = baselineTraffic(recording, intervalOf(baseline), scope);
  const during = faultTraffic(
    recording,
    { start: trace.activeFrom ?? trace.start, end: trace.end },
    intervalOf(baseline),
    scope,
  );
  const underChaos = toMeasurements(during, recording, scope);
  const onLoad = effectOnLoad(before, during, scope);
  const backlog = judgeBacklog(
    recording.samples,
    underChaos,
    !!recovery?.recovered,
    scope,
    outcome.backlogUntil,
  );
  const proof = proveInjection(
    trace,
    {
      baseline,
      underChaos,
      onCallee: effectOnCallee(before, during, scope),
      onLoad,
      onBacklog: backlog?.effect,
      cutShort: stopReason !== null,
    },
    scope,
  );
  const traffic = backlog?.traffic ?? trafficOf(trace, before, during, scope);
  const routes = judgeRoutes(before, during, scope);
  const timeline = timelineOf(recording, before, during, scope);
  // Throughput is judged against what a healthy system would have made of the offered load.
  const users = baseline.users && {
    ...baseline.users,
    requestRate: baseline.users.requestRate * (outcome.offeredFactor ?? 1),
  };
  const bounds = [
    ...hypothesisBounds(underChaos, { ...baseline, users }, scope),
    ...routeBounds(routes, secondsOfStage(underChaos), scope),
    ...(backlog?.bounds ?? []),
  ];
  const broken = bounds.find(bound => !bound.held);
  const doubt =
    trace.endedEarly ??
    missedKills(scope) ??
    blindSpot(samples, underChaos, bounds, scope) ??
    thinnedTraffic(baseline, underChaos, scope) ??
    silencedRoute(before, during, scope) ??
    unknownStatuses(baseline, underChaos, scope) ??
    undecidedLatency(baseline, underChaos, scope) ??
    failuresOfNoRoute(before, during, scope) ??
    backlog?.doubt ??
    tooLittleTraffic(traffic, scope) ??
    untriedRoute(routes);

  return {
    broken,
    doubt,
    proof,
    underChaos,
    traffic,
    bounds: [...bounds, ...blastRadiusBounds(samples, timeline, trace, scope)],
    routes,
    timeline,
    coverage: coverageOf(
      { baseline, underChaos, bounds, routes, onLoad },
      scope,
    ),
    degradation: degradationOf(users, underChaos.users),
  };
}

export function decideVerdict(
  {
    proven,
    broken,
    doubt,
  }: Pick<Assessment, 'broken' | 'doubt'> & { proven: boolean },
  {
    stopReason,
    recovery,
    cleanupConfirmed,
  }: Pick<DrillOutcome, 'stopReason' | 'recovery' | 'cleanupConfirmed'>,
): Pick<Judgement, 'verdict' | 'hypothesisHeld' | 'cause'> {
  if (stopReason) {
    const harmed =
      proven && (broken || HARM_RULES.includes(stopReason.rule ?? ''));
    return { verdict: 'aborted', hypothesisHeld: harmed ? false : null };
  }
  if (!proven)
    return {
      verdict: 'inconclusive',
      hypothesisHeld: null,
      cause: 'nothing proves that the fault landed',
    };
  if (broken)
    return {
      verdict: 'failed',
      hypothesisHeld: false,
      cause: describeBound(broken),
    };
  const hypothesisHeld = doubt ? null : true;
  if (recovery && !recovery.recovered && !recovery.onlyMissing)
    return {
      verdict: 'failed',
      hypothesisHeld,
      cause: 'the system did not recover',
    };
  const cause =
    doubt ??
    (cleanupConfirmed ? undefined : 'the fault was not seen to end') ??
    (recovery?.recovered
      ? undefined
      : 'there were no signals to show a recovery');
  return { verdict: cause ? 'inconclusive' : 'passed', hypothesisHeld, cause };
}

/** The verdict on a drill whose one fault was, or may have been, injected. */
export function judgeDrill(
  outcome: DrillOutcome,
  scope: DrillScope,
): Judgement {
  const { broken, doubt, ...figures } = assessFault(outcome, scope);
  const { proven } = figures.proof;
  return { ...decideVerdict({ proven, broken, doubt }, outcome), ...figures };
}
