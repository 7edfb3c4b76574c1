import {
  Experiment,
  ExperimentFile,
  experimentSchema,
  Fault,
  jointLoad,
  spanOf,
  WorkloadRequest,
  WrittenStep,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { ConstraintError } from '../constraints/errors';
import { describeIssues } from '../constraints/parseConstraints';
import {
  buildExperiment,
  ExperimentSetting,
  START_ALLOWANCE_SECONDS,
  usualFault,
} from '../experiments/buildExperiment';
import { buildSweep } from '../experiments/buildSweep';

/** What the portal's offer for one step's target is made of. */
export interface StepDefaults {
  constraints: Constraints;
  setting: ExperimentSetting;
  requests: WorkloadRequest[];
  isGuess?: boolean;
  /** For a sweep. */
  callers?: string[];
}

function offerFor(
  { target, fault, replicas }: WrittenStep,
  { workload, hypothesis, blastRadius }: ExperimentFile,
  { constraints: platform, setting, callers = [], ...mix }: StepDefaults,
): Experiment {
  const { minSuccessRate } = platform.hypothesis;
  // The rate is then enough to prove the file's own hypothesis, on its own replicas.
  const constraints = {
    ...platform,
    hypothesis: { minSuccessRate, ...(hypothesis ?? platform.hypothesis) },
    blastRadius: {
      ...platform.blastRadius,
      replicas:
        replicas ?? blastRadius?.replicas ?? platform.blastRadius.replicas,
    },
  };
  const load = workload?.requests ? { requests: workload.requests } : mix;
  const requests = workload?.profile === 'existing' ? [] : load.requests;
  if (fault.type !== 'sweep') {
    const usual =
      fault.type === 'application'
        ? // It has no usual name.
          usualFault('pod-failure', constraints, setting.minSeconds)
        : usualFault(fault.type, constraints, setting.minSeconds);
    return buildExperiment(
      { ...load, requests, target, fault: { ...usual, ...fault } as Fault },
      setting,
      constraints,
    );
  }
  const sweep = buildSweep(
    {
      service: target.service,
      callers: fault.callers ?? callers,
      requests,
      environment: setting.environment,
      namespace: setting.deployment.namespace,
      settings: {},
    },
    constraints,
  );
  if (!sweep)
    throw new ConstraintError(
      'fault.type: the constraints allow none of the faults that a sweep tries.',
    );
  return { ...sweep, fault: { ...sweep.fault, ...fault } as Fault };
}

/** Fills in what a file leaves out, as the portal's offer would. What it states is never changed, even beyond the constraints. */
export function completeExperiment(
  file: ExperimentFile,
  defaults: StepDefaults[],
): Experiment {
  const written = writtenStepsOf(file);
  const offers = written.map((step, at) => offerFor(step, file, defaults[at]));
  const lowest = (limitOf: (constraints: Constraints) => number): number =>
    Math.min(...defaults.map(({ constraints }) => limitOf(constraints)));
  const [{ hypothesis, blastRadius: first }] = offers;
  const { replicas, namespace } = file.blastRadius ?? {};
  const steps = written.map((step, at) => {
    const { fault, blastRadius: own } = offers[at];
    return {
      startAfterSeconds: 0,
      ...(!replicas && { replicas: own.replicas }),
      ...(!namespace &&
        own.namespace !== first.namespace && { namespace: own.namespace }),
      ...step,
      fault,
    };
  });
  const load = jointLoad(
    offers.map(({ workload }) => workload),
    lowest(({ workloads }) => workloads.maxRps),
  );
  const { profile, rps, peakRps, seed } = file.workload ?? {};
  const wantsLoad = profile ? profile !== 'existing' : rps || peakRps || seed;
  if (wantsLoad && load.requests.length === 0)
    throw new ConstraintError(
      `workload.requests: no request is known that reaches ${written[0].target.service}, so there is no load to set. List some, or give --route.`,
    );
  const { data, error } = experimentSchema.safeParse({
    ...(file.steps
      ? { steps }
      : { target: file.target, fault: steps[0].fault }),
    workload: { ...load, ...file.workload },
    hypothesis,
    blastRadius: {
      ...first,
      // Each step has its own bound, and a count cannot be compared with a share.
      replicas: file.steps ? 'all' : first.replicas,
      maxDurationSeconds: Math.min(
        spanOf(steps) + START_ALLOWANCE_SECONDS,
        lowest(({ blastRadius }) => blastRadius.maxDurationSeconds),
      ),
      maxErrorRate: Math.min(
        ...offers.map(({ blastRadius }) => blastRadius.maxErrorRate),
      ),
      ...file.blastRadius,
    },
    ...(file.runner && { runner: file.runner }),
  });
  if (error) throw new ConstraintError(`${describeIssues(error)}.`);
  return data;
}
