import {
  Bound,
  DrillReport,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { toBasicFault } from '../faults/scenarios';
import { Backlog } from './Backlog';
import { drainSeconds, DrillScope } from './DrillScope';
import { Effect, shareHit } from './effects';
import { toBound } from './hypothesisBounds';
import { highest } from './readings';

const DRAIN = 'Time to drain the backlog';
const PEAK = 'Largest backlog';
const STOPS_CONSUMING = ['partition', 'connection-timeout', 'pod-failure'];

export interface BacklogJudgement {
  /** Set if the backlog grew, which proves that the fault landed. */
  effect?: Effect;
  /** In messages. */
  traffic: NonNullable<DrillReport['traffic']>;
  bounds: Bound[];
  /** Why the backlog cannot support a pass, as a clause. */
  doubt?: string;
}

export function drainBoundOf({
  bounds,
}: Pick<DrillReport, 'bounds'>): Bound | undefined {
  return bounds.find(({ label }) => label === DRAIN);
}

/**
 * From the fault's removal until the backlog was as before for good, since a stale gauge can look
 * drained at first. Nothing, where the samples prove neither side of the limit.
 */
function drainBound(
  backlog: Backlog,
  recovery: Sample[],
  scope: DrillScope,
): Bound[] {
  const secondsTo = ({ at }: Sample): number =>
    Math.round((Date.parse(at) - Date.parse(recovery[0].at)) / 100) / 10;
  const known = recovery.filter(sample => backlog.in(sample) !== undefined);
  const lastHigh = known.findLastIndex(
    sample => backlog.in(sample)! > backlog.ceiling,
  );
  const drained = known.at(lastHigh + 1);
  const limit = drainSeconds(scope);
  const about = {
    kind: 'hypothesis',
    subject: scope.step.target.service,
    label: DRAIN,
    unit: 'seconds',
    direction: 'at-most',
    limit,
  } as const;
  if (drained && secondsTo(drained) <= limit)
    return [{ ...about, observed: secondsTo(drained), held: true }];
  const over =
    lastHigh < 0 ? 0 : secondsTo(known[lastHigh]) - scope.timing.lagSeconds;
  return over >= limit
    ? [{ ...about, observed: over, observedIs: 'over', held: false }]
    : [];
}

/** What the backlog says of a consumer's drill. `hasRecovered` is whether the wait for it ended well. */
export function judgeBacklog(
  samples: Sample[],
  { users }: StageMeasurements,
  hasRecovered: boolean,
  scope: DrillScope,
  until = Infinity,
): BacklogJudgement | undefined {
  const backlog = Backlog.of(samples, scope);
  if (!backlog) return undefined;
  const { source, usual, ceiling } = backlog;
  const { step, replicas, experiment, crossingShare } = scope;
  const { service } = step.target;
  const after = samples.filter(
    ({ stage, at }) =>
      stage !== 'baseline' && stage !== 'queued' && Date.parse(at) < until,
  );
  // What an earlier step has left is not this one's work.
  const left = samples.findLast(({ stage }) => stage === 'queued');
  const inherited = Math.max(0, ((left && backlog.in(left)) ?? 0) - usual.most);
  const peak = highest(after.map(sample => backlog.in(sample)));
  const hasGrown = peak !== null && peak > ceiling + inherited;
  const growth = `the backlog at ${source} grew from ${
    usual.most + inherited
  } to ${peak} messages`;

  // So many would show in the backlog if the consumer took none of them.
  const required = Math.floor(ceiling - usual.least) + 1;
  const held = hasGrown ? Math.ceil(peak - usual.least - inherited) : 0;
  const traced = Math.floor(
    (users?.requests ?? 0) * crossingShare * shareHit(scope),
  );
  const messages = Math.max(held, traced);

  // A wait that was cut short can show a late drain, but not that the backlog stayed down.
  const drain = drainBound(
    backlog,
    after.filter(({ stage }) => stage === 'recovery'),
    scope,
  ).filter(bound => hasRecovered || !bound.held);
  const mustGrow =
    replicas.allowed >= replicas.total &&
    STOPS_CONSUMING.includes(toBasicFault(step.fault).type);
  const gainedReplicas =
    !descriptorOf(step.fault).replicas &&
    after.some(sample => (sample.replicas?.desired ?? 0) > replicas.total);
  const doubt = [
    mustGrow &&
      !hasGrown &&
      `the backlog at ${source} did not grow although ${service} could not consume`,
    messages < required &&
      `only about ${messages} messages are known to have met the fault, and ${required} are needed`,
    gainedReplicas &&
      `${service} gained replicas, which may have drained the backlog for those that had the fault`,
    drain.length === 0 &&
      until === Infinity &&
      `nothing shows that the backlog drained within ${drainSeconds(scope)} s`,
  ].find(clause => clause !== false);

  return {
    effect: hasGrown ? { requests: held, how: growth } : undefined,
    traffic: {
      requests: messages,
      required,
      enough: messages >= required,
      message: `About ${messages} messages ${
        held >= traced
          ? `were held up at ${source}`
          : `met the fault, by the routes that are known to feed ${service}`
      }, and ${required} are needed for a stalled consumer to show.`,
    },
    bounds: [
      ...toBound({
        kind: 'hypothesis',
        subject: source,
        label: PEAK,
        unit: 'count',
        direction: 'at-most',
        limit: experiment.hypothesis.maxQueueLag,
        observed: peak,
      }),
      ...drain,
    ],
    doubt,
  };
}

/** The bounds on a consumer's backlog that broke. */
export function brokenBacklogBounds({
  bounds,
}: Pick<DrillReport, 'bounds'>): Bound[] {
  return bounds.filter(
    ({ label, held }) => !held && [DRAIN, PEAK].includes(label),
  );
}

/** What to change when a consumer fell behind. */
export function backlogRemedy(
  report: Pick<DrillReport, 'bounds' | 'experiment'>,
): string | undefined {
  const { service } = report.experiment.target;
  return brokenBacklogBounds(report).length > 0
    ? `Let ${service} reconnect to its broker and subscribe again by itself, and give it the replicas or the prefetch to consume well above the usual rate.`
    : undefined;
}
