import {
  DrillPreview,
  DrillReport,
  Experiment,
  Offers,
  Place,
  RankingPage,
  Sample,
  ServiceConstraints,
} from '@faultline/plugin-chaos-common';

export const entity = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name: 'checkout' },
};

const entityRef = 'component:default/checkout';
const title = 'Slow checkout’s calls to payment';

export const secondsIn = (seconds: number): string =>
  new Date(Date.UTC(2026, 0, 1, 0, 0) + seconds * 1000).toISOString();

export const experiment: Experiment = {
  target: { service: 'checkout', dependency: 'payment' },
  fault: { type: 'latency', durationSeconds: 20, latencyMs: 500, jitterMs: 0 },
  workload: { profile: 'steady', rps: 20, requests: [] },
  hypothesis: { minSuccessRate: 0.99 },
  blastRadius: {
    environment: 'staging',
    namespace: 'shop',
    replicas: 'all',
    maxDurationSeconds: 30,
    maxErrorRate: 0.5,
  },
};

export const offers: Offers = {
  service: 'checkout',
  environment: 'staging',
  environments: [{ name: 'staging', type: 'kubernetes' }],
  offers: [
    {
      title,
      reason: 'The edge is untested.',
      recommended: true,
      runner: 'kubernetes',
      experiment,
    },
  ],
  unavailable: [],
};

export const preview: DrillPreview = {
  title,
  experiment,
  checks: [{ id: 'replicas-ready', passed: true, message: 'All are ready.' }],
  replicas: { affected: ['checkout-0'], total: 1 },
  reach: [],
  hypothesis: [],
  guards: [],
  notes: [],
  estimatedSeconds: 40,
  waitsFor: [],
};

export const place: Place = {
  rank: 1,
  service: 'checkout',
  entityRef,
  risk: 0.7,
  blastRadius: 0.9,
  fragility: 0.5,
  suggestedFault: 'latency',
  confidence: 'low',
  reasoning: 'Most traffic fails with it.',
  breakdown: [],
};

export const ranking: RankingPage = {
  model: 'faultline',
  items: [place],
  total: 10_000,
  facets: { owners: [], systems: [] },
  warnings: [],
  rankedAt: secondsIn(0),
};

export const runningDrill: DrillReport = {
  id: 'd1',
  title,
  entityRef,
  service: 'checkout',
  environment: 'staging',
  stage: 'inject',
  verdict: null,
  hypothesisHeld: null,
  cleanup: 'unconfirmed',
  summary: 'The fault is in place.',
  startedBy: 'user:default/guest',
  createdAt: secondsIn(0),
  endedAt: null,
  experiment,
  stageStartedAt: secondsIn(10),
  stageEndsAt: secondsIn(30),
  stopRequested: false,
  stopReason: null,
  preflight: [],
  injection: {
    runner: 'kubernetes',
    replicas: ['checkout-0'],
    start: secondsIn(10),
    end: null,
    proven: false,
    evidence: [],
  },
  baseline: null,
  underChaos: null,
  traffic: null,
  recovery: null,
  outstanding: null,
  bounds: [],
  degradation: null,
  reach: [],
  recommendations: [],
  notes: [],
};

/** A null error rate makes a sample without any data. */
export function sampleAt(seconds: number, errorRate: number | null): Sample {
  return {
    sequence: seconds + 1,
    at: secondsIn(seconds),
    stage: 'inject',
    load:
      errorRate === null
        ? null
        : { requestRate: 20, errorRate, p95Ms: 8, p99Ms: 9, ageSeconds: 0 },
    services: {},
    path: null,
    replicas: null,
    fault: null,
  };
}

export const constraints: ServiceConstraints = {
  platform: {
    environments: ['sandbox'],
    faults: { latency: { latencyMs: { min: 1, max: 2000 } }, partition: {} },
    workloads: {
      profiles: ['steady', 'spike'],
      maxRps: 100,
      allowWrites: false,
    },
    blastRadius: { replicas: 'all', maxDurationSeconds: 180, maxErrorRate: 1 },
  },
  narrowing: {},
  revision: 0,
};
