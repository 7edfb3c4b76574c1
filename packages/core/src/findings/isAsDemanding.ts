import {
  Experiment,
  Fault,
  Hypothesis,
  Observation,
  Step,
  stepsOf,
  Workload,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { drainSeconds } from '../drills/DrillScope';
import { toBasicFault } from '../faults/scenarios';

type Trial = Pick<
  NonNullable<Observation['drill']>,
  'experiment' | 'allReplicas'
>;

/** Numbers that make a fault different when they grow, not stronger. */
const UNGRADED = ['status', 'intervalSeconds', 'retryAfterSeconds'];

function isAsStrong(fault: Fault, other: Fault): boolean {
  const [own, theirs]: Record<string, unknown>[] = [
    toBasicFault(fault),
    toBasicFault(other),
  ];
  return Object.keys({ ...own, ...theirs }).every(name =>
    typeof theirs[name] === 'number' && !UNGRADED.includes(name)
      ? Number(own[name]) >= (theirs[name] as number)
      : own[name] === theirs[name],
  );
}

function isAsStrict(own: Experiment, theirs: Experiment): boolean {
  const [hypothesis, other] = [own, theirs].map(
    (experiment): Hypothesis => ({
      ...experiment.hypothesis,
      maxDrainSeconds: drainSeconds({ experiment }),
    }),
  );
  return (Object.keys(other) as (keyof Hypothesis)[]).every(name => {
    const sign = name.startsWith('min') ? 1 : -1;
    return (
      other[name] === undefined ||
      sign * (hypothesis[name] ?? NaN) >= sign * other[name]
    );
  });
}

function isAsHeavy(workload: Workload, other: Workload): boolean {
  const key = ({
    service,
    method,
    path,
    expectedStatus,
    expectedBody,
    headerSet,
    script,
  }: WorkloadRequest): string =>
    JSON.stringify([
      service,
      method,
      path,
      expectedStatus,
      expectedBody,
      headerSet,
      script,
    ]);
  const sent = new Set(workload.requests.map(key));
  return (
    workload.profile === other.profile &&
    workload.rps >= other.rps &&
    workload.peakRps === other.peakRps &&
    other.requests.every(request => sent.has(key(request)))
  );
}

/** One node stands for another, since nodes come and go. Zones stay, and hold different replicas. */
function isAsWide({ domain }: Step, { domain: other }: Step): boolean {
  return (
    !domain ||
    (domain.kind === other?.kind &&
      (domain.kind === 'node' || domain.name === other.name))
  );
}

function hitsAsMany(step: Step, other: Step): boolean {
  const [own, theirs] = [step, other].map(
    ({ replicas }): Record<string, number> => Object(replicas),
  );
  return own.count >= theirs.count || own.percent >= theirs.percent;
}

function sweepsAsMuch(own: Experiment, theirs: Experiment): boolean {
  const [mine, other] = [own.fault, theirs.fault];
  return (
    mine.type === 'sweep' &&
    other.type === 'sweep' &&
    own.blastRadius.environment === theirs.blastRadius.environment &&
    other.faults.every(kind => mine.faults.includes(kind)) &&
    other.callers.every(id => mine.callers.includes(id)) &&
    mine.delayMs >= other.delayMs &&
    mine.maxSetSize >= other.maxSetSize &&
    mine.loseWriteReplies >= other.loseWriteReplies &&
    isAsStrict(own, theirs) &&
    // Its rate only decides how long it takes.
    isAsHeavy({ ...own.workload, rps: Infinity }, theirs.workload)
  );
}

/** Whether a pass of one drill answers a failure of the other: a milder fault or a laxer hypothesis does not. */
export function isAsDemanding(trial: Trial, other: Trial): boolean {
  const [own, theirs] = [trial.experiment, other.experiment];
  if ([own, theirs].some(({ fault }) => fault.type === 'sweep'))
    return sweepsAsMuch(own, theirs);
  const [steps, theirSteps] = [stepsOf(own), stepsOf(theirs)];
  const answers = (step: Step, failed: Step): boolean =>
    step.target.service === failed.target.service &&
    step.target.dependency === failed.target.dependency &&
    step.startAfterSeconds === failed.startAfterSeconds &&
    isAsStrong(step.fault, failed.fault) &&
    // The bounds count too, since adding replicas is the remedy for having had one.
    (trial.allReplicas ||
      (isAsWide(step, failed) &&
        (hitsAsMany(step, failed) ||
          (step.replicas === 'all' && (steps.length > 1 || !!step.domain)))));
  return (
    own.blastRadius.environment === theirs.blastRadius.environment &&
    steps.length === theirSteps.length &&
    steps.every((step, index) => answers(step, theirSteps[index])) &&
    isAsStrict(own, theirs) &&
    isAsHeavy(own.workload, theirs.workload)
  );
}
