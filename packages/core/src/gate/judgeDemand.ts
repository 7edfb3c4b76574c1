import {
  DrillEvidence,
  Experiment,
  Finding,
  GateRequirement,
} from '@faultline/plugin-chaos-common';
import { counted } from '../text/wording';
import { DAY_MS } from '../topology/evidence';
import { Demand } from './demandsOf';

/** A drill that bears on a demand. */
export interface Attempt
  extends Pick<
    DrillEvidence,
    | 'drillId'
    | 'at'
    | 'environment'
    | 'hypothesisHeld'
    | 'allReplicas'
    | 'marked'
  > {
  /** Why it says nothing of what runs now, as a clause. */
  stale?: string;
  experiment?: Experiment;
}

export function titleOfDemand({ kind, name }: Demand): string {
  return kind === 'experiment'
    ? `Passes ${name}`
    : `Survives the loss of ${kind === 'replica' ? 'one replica' : name}`;
}

/** Why a pass does not count, as a clause. */
function shortfallOf(
  { stale, at, marked, allReplicas, experiment }: Attempt,
  { kind, terms }: Demand,
  now: Date,
): string | undefined {
  if (stale) return stale;
  if (now.getTime() - Date.parse(at) > terms.maxAgeDays * DAY_MS)
    return `it is more than ${counted(
      Number(terms.maxAgeDays.toPrecision(2)),
      'day',
    )} old`;
  if (kind === 'experiment') return undefined;
  if (kind === 'replica' && allReplicas)
    return 'it took every replica, so it shows only that the callers cope';
  if (kind === 'dependency' && !allReplicas)
    return 'it cut off only some replicas, and the others may have covered for them';
  if (marked && !terms.countSweeps)
    return 'it was a sweep, and the policy does not set countSweeps';
  if (!experiment) return 'its report is no longer at hand';
  const { durationSeconds } = experiment.fault;
  if (!marked && durationSeconds < terms.minSeconds)
    return `it lasted ${durationSeconds} s, and ${terms.minSeconds} s are required`;
  const { minSuccessRate, maxP99Ms = Infinity } = terms.hypothesis;
  const claimed = experiment.hypothesis;
  if (claimed.minSuccessRate < minSuccessRate)
    return `it asked for a success rate of ${claimed.minSuccessRate}, and ${minSuccessRate} is required`;
  return (claimed.maxP99Ms ?? Infinity) > maxP99Ms
    ? `it did not ask for a p99 within ${maxP99Ms} ms`
    : undefined;
}

function acceptanceOf(
  { kind, name }: Demand,
  failure: Attempt | undefined,
  findings: Finding[],
): Finding | undefined {
  return findings.find(finding => {
    if (finding.status !== 'accepted') return false;
    if (kind === 'replica' && finding.kind === 'one-replica') return true;
    return (
      kind !== 'experiment' &&
      !!failure &&
      finding.drill?.id === failure.drillId &&
      finding.dependency === (name || undefined) &&
      ['broken-hypothesis', 'hard-dependency'].includes(finding.kind)
    );
  });
}

/** The last failure of each environment, unless a pass has followed it there. */
function unansweredIn(attempts: Attempt[]): Attempt[] {
  const byEnvironment = Map.groupBy(attempts, each => each.environment);
  return [...byEnvironment.values()].flatMap(here => {
    const failure = here.findLast(each => !each.hypothesisHeld);
    return failure && !here.some(({ at }) => at > failure.at) ? failure : [];
  });
}

/** Only a pass that came after the last failure meets a demand. The attempts are oldest first. */
export function judgeDemand(
  demand: Demand,
  attempts: Attempt[],
  findings: Finding[],
  now: Date,
): GateRequirement {
  const result = (
    status: GateRequirement['status'],
    detail: string,
    attempt?: Attempt,
  ): GateRequirement => ({
    title: titleOfDemand(demand),
    status,
    detail,
    drillId: attempt?.drillId,
    requiredBy: demand.requiredBy,
    canRun: status === 'missing' || status === 'failed',
  });
  const when = ({ environment, at }: Attempt): string =>
    `in ${environment} on ${at.slice(0, 10)}`;
  if (demand.isDeclaredHard)
    return result('excused', 'The policy lists it as a hard dependency.');

  const standing = unansweredIn(attempts).find(
    each => !acceptanceOf(demand, each, findings),
  );
  if (standing)
    return result('failed', `It failed ${when(standing)}.`, standing);
  const failure = attempts.findLast(each => !each.hypothesisHeld);
  const passes = attempts.filter(
    each => each.hypothesisHeld && each.at > (failure?.at ?? ''),
  );
  const pass = passes.findLast(each => !shortfallOf(each, demand, now));
  if (pass) return result('met', `It passed ${when(pass)}.`, pass);
  const accepted = acceptanceOf(demand, failure, findings)?.acceptance;
  if (accepted)
    return result(
      'excused',
      `${accepted.by} accepted the risk until ${accepted.until.slice(0, 10)}.`,
      failure,
    );
  const last = passes.at(-1);
  if (last)
    return result(
      'missing',
      `The pass ${when(last)} does not count: ${shortfallOf(
        last,
        demand,
        now,
      )}.`,
      last,
    );
  return result('missing', 'No drill has shown it.');
}
