import { Experiment, MAX_RPS, Workload } from './experiment';
import { mixSchema, WorkloadRequest } from './requests';
import { spanOf, Step, stepsOf } from './steps';

/** A step with the load that it needs, so that steps of different experiments can be put together. */
export interface Part {
  step: Step & { namespace: string };
  load: Workload;
}

export function partsOf(experiment: Experiment): Part[] {
  const { blastRadius, workload } = experiment;
  return stepsOf(experiment).map(step => ({
    step: { ...step, namespace: step.namespace ?? blastRadius.namespace },
    load: workload,
  }));
}

const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

const weigh = (requests: WorkloadRequest[]): number =>
  requests.reduce((sum, { weight }) => sum + weight, 0);

/** By what it sends, each request with its rate as its weight. A journey may repeat a step. */
function ratesOf({ rps, requests }: Workload): Map<string, WorkloadRequest> {
  const total = weigh(requests);
  const rated = new Map<string, WorkloadRequest>();
  for (const { weight, ...request } of requests) {
    let key = JSON.stringify(request);
    while (rated.has(key)) key += '+';
    rated.set(key, { ...request, weight: (rps * weight) / total });
  }
  return rated;
}

/** Sends each request as often as any of these loads would, as far as the ceiling and the size of a mix allow. */
export function jointLoad(loads: Workload[], maxRps = MAX_RPS): Workload {
  const sending = loads.filter(({ requests }) => requests.length > 0);
  const [first = loads[0]] = sending;
  if (sending.every(({ requests }) => isSame(requests, first.requests))) {
    const rps = Math.max(...loads.map(load => load.rps));
    return { ...first, rps: Math.min(rps, maxRps) };
  }
  const joint = new Map<string, WorkloadRequest>();
  for (const own of sending.map(ratesOf)) {
    const all = [...new Map([...joint, ...own]).values()];
    // A mix has a size limit, and may have to stand alone.
    if (!mixSchema.safeParse(all.map(each => ({ ...each, weight: 1 }))).success)
      continue;
    for (const [key, request] of own)
      if (request.weight > (joint.get(key)?.weight ?? 0))
        joint.set(key, request);
  }
  const requests = [...joint.values()];
  const rps = weigh(requests);
  return {
    ...first,
    rps: Math.min(Math.round(rps * 10) / 10, maxRps),
    requests: requests.map(request => ({
      ...request,
      weight: Number(((100 * request.weight) / rps).toPrecision(3)),
    })),
  };
}

/** In the order in which they start, the first at 0. */
export function inOrder(parts: Part[]): Part[] {
  const origin = Math.min(...parts.map(({ step }) => step.startAfterSeconds));
  return parts
    .map(({ step, load }) => ({
      step: { ...step, startAfterSeconds: step.startAfterSeconds - origin },
      load,
    }))
    .sort((a, b) => a.step.startAfterSeconds - b.step.startAfterSeconds);
}

/** The seconds by which the maximum duration exceeds the plan, which are for starting and removing faults. */
export function spareSecondsOf(experiment: Experiment): number {
  return (
    experiment.blastRadius.maxDurationSeconds - spanOf(stepsOf(experiment))
  );
}

/** The experiment with these steps in place of its own. They must be in order. */
export function withSteps(
  { steps: _, ...experiment }: Experiment,
  steps: Part['step'][],
  spareSeconds: number,
): Experiment {
  const { target, fault, replicas, namespace, ...rest } = steps[0];
  const isPlain = steps.length === 1 && isSame(rest, { startAfterSeconds: 0 });
  return {
    ...experiment,
    target,
    fault,
    ...(!isPlain && {
      steps: steps.map(({ namespace: own, ...step }) =>
        own === namespace ? step : { ...step, namespace: own },
      ),
    }),
    blastRadius: {
      ...experiment.blastRadius,
      namespace,
      // Each step has its own bound, and a count cannot be compared with a share.
      replicas: steps.every(step => isSame(step.replicas, replicas))
        ? replicas
        : 'all',
      maxDurationSeconds: spanOf(steps) + spareSeconds,
    },
  };
}
