import { calleeOf, callersOf, reachOfSteps } from '@faultline/core';
import {
  Experiment,
  experimentOfStep,
  experimentSchema,
  spanOf,
  stepsOf,
  Topology,
} from '@faultline/plugin-chaos-common';
import { merge } from 'lodash';
import { DrillSpec } from '../../preflight/DrillSpec';

export const EDGES = [
  ['web', 'checkout'],
  ['checkout', 'payment'],
  ['checkout', 'stock'],
];

const TOPOLOGY: Topology = {
  services: ['web', 'checkout', 'payment', 'stock', 'reports'].map(id => ({
    id,
    entityRef: `component:default/${id}`,
    owner: 'group:default/team-a',
    annotations: {},
  })),
  edges: EDGES.map(([from, to]) => ({
    from,
    to,
    declared: true,
    traced: false,
    async: false,
    calls: 0,
    strength: 'untested',
  })),
  routes: [],
};

/** Checkout cut off from payment for 8 s, unless changed. */
export function experimentWith(changes: object = {}): Experiment {
  const experiment: Experiment = {
    target: { service: 'checkout', dependency: 'payment' },
    fault: { type: 'partition', durationSeconds: 8 },
    workload: {
      profile: 'steady',
      rps: 20,
      requests: [{ service: 'web', method: 'GET', path: '/pay', weight: 1 }],
    },
    hypothesis: { minSuccessRate: 0.95, maxP99Ms: 500 },
    blastRadius: {
      environment: 'test',
      namespace: 'shop',
      replicas: { count: 1 },
      maxDurationSeconds: 20,
      maxErrorRate: 0.5,
    },
  };
  return merge(experiment, changes);
}

export function specOf(
  experiment: Experiment = experimentWith(),
  step: Partial<DrillSpec['steps'][0]> = {},
): DrillSpec {
  const steps = stepsOf(experiment);
  return {
    experiment,
    reach: reachOfSteps(structuredClone(TOPOLOGY), steps),
    edges: EDGES.map(([from, to]) => ({ from, to })),
    steps: steps.map(each => ({
      ...each,
      crossingShare: 1,
      callee: calleeOf(TOPOLOGY, each.target),
      ...(steps.length > 1 && {
        callers: callersOf(TOPOLOGY, experimentOfStep(experiment, each)),
      }),
      ...step,
    })),
  };
}

/** Checkout is cut off from each of these for a time: from when, and for how many seconds. */
export function cutsOf(
  cuts: Record<string, [start: number, seconds: number]>,
  changes: object = {},
): Experiment {
  const steps = Object.entries(cuts).map(
    ([dependency, [startAfterSeconds, durationSeconds]]) => ({
      target: { service: 'checkout', dependency },
      fault: { type: 'partition', durationSeconds } as const,
      startAfterSeconds,
    }),
  );
  const {
    target: _,
    fault: __,
    ...terms
  } = experimentWith({
    blastRadius: { maxDurationSeconds: spanOf(steps) + 15 },
  });
  return experimentSchema.parse(merge({ ...terms, steps }, changes));
}
