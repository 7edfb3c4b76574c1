import {
  Bound,
  endOfStep,
  Sample,
  Step,
  StepReport,
} from '@faultline/plugin-chaos-common';
import { firstOfEach } from '../math/firstOfEach';
import { nameSteps } from '../text/steps';
import { mayBeNeighbours, Stretch, worstBroken } from './blameSteps';
import { DrillScope } from './DrillScope';
import { tooLittleTraffic } from './inconclusiveReasons';
import { InjectionTimeline } from './InjectionTimeline';
import {
  assessFault,
  Assessment,
  decideVerdict,
  DrillOutcome,
  Judgement,
} from './judgeDrill';
import { backlogTakenOverAt, scopeDuring } from './stepScope';
import { Interval, sum } from './Traffic';

/** One step's view of a drill. Without a trace, it was never injected. */
export interface StepOutcome
  extends Pick<DrillOutcome, 'recording' | 'baseline'> {
  scope: DrillScope;
  trace?: InjectionTimeline;
}

type Ending = Omit<DrillOutcome, keyof StepOutcome>;
type StepResult = Pick<Judgement, 'proof'> &
  Pick<StepReport, 'underChaos' | 'traffic' | 'hypothesisHeld'>;

const liveTimeOf = (trace: InjectionTimeline): Interval => ({
  start: trace.activeFrom ?? trace.start,
  end: trace.end,
});
const lengthOf = ({ start, end }: Interval): number => end - start;

/** A stop has cut short only the steps that were live when it came. */
function endingOf(ending: Ending, { end }: InjectionTimeline): Ending {
  const { stopReason } = ending;
  return stopReason && Date.parse(stopReason.at) > end
    ? { ...ending, stopReason: null }
    : ending;
}

/** As a drill that had its fault only for the time of this trace. */
function assessDuring(
  trace: InjectionTimeline,
  { recording, baseline, scope }: StepOutcome,
  outcomes: StepOutcome[],
  ending: Ending,
): Assessment {
  const live = liveTimeOf(trace);
  const samples = recording.samples.map((sample): Sample => {
    const at = Date.parse(sample.at);
    if (sample.stage !== 'inject' || (at >= trace.start && at <= trace.end))
      return sample;
    return { ...sample, stage: at < trace.start ? 'queued' : 'recovery' };
  });
  // A profile offers each stretch another rate.
  const ticks = recording.ticks.filter(
    ({ at }) => at > live.start && at <= live.end,
  );
  const offeredRate =
    (1000 * sum(ticks.map(tick => tick.sent))) /
    sum(ticks.map(tick => tick.durationMs));
  const offeredFactor =
    (ending.offeredFactor ?? 1) === 1
      ? 1
      : offeredRate / scope.experiment.workload.rps || 1;
  return assessFault(
    {
      ...endingOf(ending, trace),
      recording: { ...recording, samples },
      baseline,
      trace,
      offeredFactor,
      backlogUntil: backlogTakenOverAt({ scope, trace }, outcomes),
    },
    scopeDuring(trace, scope, outcomes),
  );
}

/** Each set of steps that is planned to be live together, by their indexes. */
function plannedOverlaps(steps: Step[]): number[][] {
  const moments = steps.flatMap(step => [
    step.startAfterSeconds,
    endOfStep(step),
  ]);
  const sets = moments.map(at =>
    steps.flatMap((step, index) =>
      step.startAfterSeconds <= at && at < endOfStep(step) ? index : [],
    ),
  );
  return firstOfEach(sets, String).filter(set => set.length > 1);
}

/** Harm that only the faults together do would be diluted in the figures of each. */
function judgeOverlap(
  indexes: number[],
  outcomes: StepOutcome[],
  alone: Stretch[],
  ending: Ending,
): Stretch {
  const steps = indexes.map(index => index + 1);
  const traces = indexes.flatMap(index => outcomes[index].trace ?? []);
  const times = traces.map(liveTimeOf);
  const start = Math.max(...times.map(time => time.start));
  const end = Math.min(...times.map(time => time.end));
  if (traces.length < indexes.length || end <= start)
    return { steps, doubt: `${nameSteps(steps)} were never live together` };
  // A backlog speaks for its own step. What steps do together shows in requests.
  const { scope, ...view } = outcomes[indexes[0]];
  const seen = assessDuring(
    { ...traces[0], start, activeFrom: start, end },
    {
      ...view,
      scope: { ...scope, step: { ...scope.step, consumer: undefined } },
    },
    outcomes,
    ending,
  );
  const lack = indexes
    .map((index, at) => {
      const { requests, required } = alone[index].seen!.traffic!;
      const share = (end - start) / lengthOf(times[at]);
      return { met: Math.floor(requests * share), required };
    })
    .find(({ met, required }) => met < required);
  // Messages are what meets a consumer's fault, so a lack of requests is no doubt.
  const isWaived =
    scope.step.consumer &&
    seen.doubt === tooLittleTraffic(seen.traffic!, scope);
  const ofSignals = isWaived ? undefined : seen.doubt;
  const doubt = lack
    ? `only about ${lack.met} requests met ${nameSteps(steps)} together, and ${
        lack.required
      } are needed`
    : ofSignals && `during ${nameSteps(steps)}, ${ofSignals}`;
  return { steps, seen, doubt };
}

function judgeAlone(
  index: number,
  outcomes: StepOutcome[],
  ending: Ending,
): Stretch {
  const [outcome, number] = [outcomes[index], index + 1];
  const steps = [number];
  if (!outcome.trace) return { steps };
  const seen = assessDuring(outcome.trace, outcome, outcomes, ending);
  const doubt = seen.proof.proven
    ? seen.doubt && `in step ${number}, ${seen.doubt}`
    : `nothing proves that the fault of step ${number} landed`;
  return { steps, seen, doubt };
}

function resultOf(
  index: number,
  alone: Stretch[],
  outcomes: StepOutcome[],
  ending: Ending,
): StepResult | null {
  const [{ seen }, { trace }] = [alone[index], outcomes[index]];
  if (!seen || !trace) return null;
  const { proof, traffic } = seen;
  const { start, end, users } = seen.underChaos!;
  const { hypothesisHeld } = decideVerdict(
    { ...seen, proven: proof.proven },
    endingOf(ending, trace),
  );
  return {
    proof,
    traffic,
    underChaos: { start, end, users },
    hypothesisHeld: mayBeNeighbours(index, alone, outcomes)
      ? null
      : hypothesisHeld,
  };
}

/**
 * The verdict on a drill of several steps, the first of which was injected. It passes only if each
 * step would have, and each time for which steps overlapped, and the drill as a whole.
 */
export function judgeSteps(
  outcomes: StepOutcome[],
  ending: Ending,
): Judgement & { steps: (StepResult | null)[] } {
  const alone = outcomes.map((_, index) => judgeAlone(index, outcomes, ending));
  const together = plannedOverlaps(outcomes.map(({ scope }) => scope.step)).map(
    indexes => judgeOverlap(indexes, outcomes, alone, ending),
  );
  const traces = outcomes.flatMap(({ trace }) => trace ?? []);
  const [first] = outcomes;
  const whole = assessFault(
    {
      ...ending,
      ...first,
      trace: {
        ...traces[0],
        activeFrom: Math.min(...traces.map(each => liveTimeOf(each).start)),
        end: Math.max(...traces.map(each => each.end)),
      },
    },
    // Its figures are of all faults together, so what users saw is theirs.
    { ...first.scope, otherSteps: [] },
  );
  const assessed = alone.flatMap(({ seen }) => seen ?? []);
  const broken = worstBroken([...together, ...alone], first.scope);
  const unstarted = alone.find(({ seen }) => !seen);
  const isOnReplicas = ({ label }: Bound): boolean =>
    label === 'Replicas affected';
  const { underChaos, routes, timeline, coverage, degradation } = whole;
  return {
    underChaos,
    routes,
    timeline,
    coverage,
    degradation,
    ...decideVerdict(
      {
        proven: assessed.some(({ proof }) => proof.proven),
        broken: broken[0] ?? whole.broken,
        doubt:
          alone.find(({ doubt }) => doubt)?.doubt ??
          (unstarted && `${nameSteps(unstarted.steps)} never started`) ??
          together.find(({ doubt }) => doubt)?.doubt,
      },
      ending,
    ),
    proof: assessed[0].proof,
    traffic: assessed
      .map(({ traffic }) => traffic!)
      .sort((a, b) => a.requests - b.requests)[0],
    bounds: [
      ...broken,
      ...whole.bounds.filter(bound => !isOnReplicas(bound)),
      ...alone.flatMap(({ steps, seen }) =>
        (seen?.bounds ?? [])
          .filter(isOnReplicas)
          .map(bound => ({ ...bound, steps })),
      ),
    ],
    steps: alone.map((_, index) => resultOf(index, alone, outcomes, ending)),
  };
}
