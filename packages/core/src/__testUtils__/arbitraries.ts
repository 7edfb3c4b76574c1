import {
  Experiment,
  FaultType,
  Narrowing,
  Range,
  RATE_PROFILES,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import {
  Constraints,
  constraintsSchema,
} from '../constraints/constraintsSchema';

// Few values, so that bounds often meet and cross.
const seconds = fc.constantFrom(5, 30, 60, 120);
const rate = fc.constantFrom(5, 50, 100);
const share = fc.constantFrom(0, 0.1, 0.5, 1);
const environments = fc.subarray(['lab', 'sandbox']);
const namespaces = fc.subarray(['shop', 'other']);
const profiles = fc.subarray([...RATE_PROFILES], { minLength: 1 });
const replicas = fc.constantFrom<ReplicaBound>(
  'all',
  { count: 1 },
  { count: 3 },
  { percent: 25 },
  { percent: 50 },
);

const PARAMETERS = {
  latency: {
    durationSeconds: seconds,
    latencyMs: fc.constantFrom(10, 500, 3000),
    jitterMs: fc.constantFrom(0, 100),
  },
  'pod-kill': {
    durationSeconds: seconds,
    times: fc.constantFrom(1, 3, 5),
    intervalSeconds: fc.constantFrom(2, 10, 40),
  },
  partition: { durationSeconds: seconds },
};

function someOf<T extends object>(fields: {
  [Key in keyof T]: fc.Arbitrary<T[Key]>;
}): fc.Arbitrary<Partial<T>> {
  return fc.record(fields, {
    requiredKeys: [],
    noNullPrototype: true,
  }) as fc.Arbitrary<Partial<T>>;
}

function rangeOf(value: fc.Arbitrary<number>): fc.Arbitrary<Range> {
  const sorted = fc
    .tuple(value, value, value)
    .map(values => values.sort((a, b) => a - b));
  return sorted.chain(([min, usual, max]) =>
    fc.constantFrom<Range>(
      min,
      { min },
      { max },
      { min, max },
      { min, max, default: usual },
    ),
  );
}

const faults = someOf(
  Object.fromEntries(
    Object.entries(PARAMETERS).map(([type, parameters]) => [
      type,
      someOf(
        Object.fromEntries(
          Object.entries(parameters).map(([name, value]) => [
            name,
            rangeOf(value),
          ]),
        ),
      ),
    ]),
  ),
) as fc.Arbitrary<Narrowing['faults']>;

export const anyNarrowing: fc.Arbitrary<Narrowing> = someOf({
  environments,
  namespaces,
  faults,
  workloads: someOf({ profiles, maxRps: rate, allowWrites: fc.boolean() }),
  blastRadius: someOf({
    replicas,
    maxDurationSeconds: seconds,
    maxErrorRate: share,
  }),
});

export const anyConstraints: fc.Arbitrary<Constraints> = anyNarrowing
  .map(document => constraintsSchema.safeParse(document).data!)
  .filter(constraints => constraints !== undefined);

/** Often small, so that many are within one of those constraints. */
export const anyExperiment = fc.record({
  target: fc.constant({ service: 'checkout' }),
  fault: fc.oneof(
    ...Object.entries(PARAMETERS).map(([type, parameters]) =>
      fc.record({ type: fc.constant(type as FaultType), ...parameters }),
    ),
  ),
  workload: fc.record({
    profile: fc.constantFrom(...RATE_PROFILES),
    rps: rate,
    requests: fc
      .constantFrom('GET', 'GET', 'POST')
      .map(method => [{ service: 'checkout', method, path: '/', weight: 1 }]),
  }),
  hypothesis: fc.constant({ minSuccessRate: 0.99 }),
  blastRadius: fc.record({
    environment: fc.constantFrom('lab', 'sandbox'),
    namespace: fc.constant('shop'),
    replicas,
    maxDurationSeconds: seconds,
    maxErrorRate: share,
  }),
}) as fc.Arbitrary<Experiment>;
