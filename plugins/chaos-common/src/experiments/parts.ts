import { Experiment, Workload } from './experiment';
import { MAX_REQUESTS, WorkloadRequest } from './requests';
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

/** A load in which each request is sent at least as often as in any of these. */
export function jointLoad(loads: Workload[]): Workload {
  const sending = loads.filter(({ requests }) => requests.length > 0);
  const [first = loads[0]] = sending;
  // A script sends the whole load.
  const scripted = sending.find(({ requests }) => requests[0].script);
  if (scripted) return scripted;
  if (sending.every(({ requests }) => isSame(requests, first.requests)))
    return { ...first, rps: Math.max(...loads.map(({ rps }) => rps)) };
  const rated: { request: WorkloadRequest; rate: number }[] = [];
  for (const { requests, rps } of sending) {
    const earlier = [...rated];
    const total = requests.reduce((sum, { weight }) => sum + weight, 0);
    for (const each of requests) {
      const request = { ...each, weight: 1 };
      const rate = (rps * each.weight) / total;
      const known = earlier.find(other => isSame(other.request, request));
      if (known) known.rate = Math.max(known.rate, rate);
      else rated.push({ request, rate });
    }
  }
  const kept = rated.slice(0, MAX_REQUESTS);
  const highest = Math.max(...kept.map(({ rate }) => rate));
  return {
    ...first,
    rps: Math.ceil(kept.reduce((sum, { rate }) => sum + rate, 0) - 1e-9),
    requests: kept.map(({ request, rate }) => ({
      ...request,
      weight: Math.max(1, Math.round((1000 * rate) / highest)) / 100,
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
