import { narrowingChangeSchema } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { narrow } from './narrow';
import { parseConstraints } from './parseConstraints';
import { violationsOf } from './violationsOf';
import { wideningsOf } from './wideningsOf';
import {
  anyConstraints,
  anyExperiment,
  anyNarrowing,
} from '../__testUtils__/arbitraries';

describe('parseConstraints', () => {
  it('takes the names of services in any letter case', () => {
    expect(
      parseConstraints(
        'objectives: { Cart: { maxP99Ms: 300 } }\nworkloads: { requests: { Cart: [{ service: Web, path: / }] } }',
      ),
    ).toMatchObject({
      objectives: { cart: { maxP99Ms: 300 } },
      workloads: { requests: { cart: [{ service: 'web' }] } },
    });
  });

  it('reads JSON and YAML alike, as people save them', () => {
    const json = parseConstraints(
      '{"services":["cart"],"faults":{"partition":{},"latency":{"latencyMs":{"max":900}}}}',
    );
    const yaml =
      '\uFEFF---\r\n# Ours\r\nservices: [Cart]\r\n\r\nfaults:\r\n  latency: { latencyMs: { max: 900 } }\r\n  partition:\r\n';
    expect(parseConstraints(yaml)).toEqual(json);
    expect(json.faults).toEqual({
      partition: {},
      latency: { latencyMs: { max: 900 } },
    });
  });

  it.each([
    [
      'service: [cart]',
      /^service is not one of: environments, namespaces, services, faults/,
    ],
    [
      'faults: { pod-delete: {} }',
      /^faults: pod-delete is not one of: pod-kill, pod-failure/,
    ],
    [
      'faults: [latency]',
      /^faults: must be a mapping, with keys from: pod-kill/,
    ],
    [
      'faults: { latency: { ms: 5 } }',
      /^faults.latency: ms is not one of: durationSeconds, latencyMs, jitterMs/,
    ],
    [
      'faults: { cpu-stress: { loadPercent: 120 } }',
      /^faults.cpu-stress.loadPercent: must be a whole number from 1 to 100/,
    ],
    [
      'faults: { cpu-stress: { cores: { max: 1.5 } } }',
      /^faults.cpu-stress.cores.max: must be a whole number from 1 to 64/,
    ],
    [
      'faults: { cpu-stress: { loadPercent: 90% } }',
      /^faults.cpu-stress.loadPercent: must be a number from 1 to 100, without quotes or a unit/,
    ],
    [
      'faults: { latency: { latencyMs: { min: 9, max: 3 } } }',
      /^faults.latency.latencyMs: must have min ≤ default ≤ max/,
    ],
    [
      'faults: { partition: { durationSeconds: { min: 301 } } }',
      /^faults.partition.durationSeconds: .* which is 300/,
    ],
    [
      'workloads: { profiles: [bursty] }',
      /^workloads.profiles.0: must be one of: steady, spike, sawtooth, adversarial/,
    ],
    [
      'workloads: { requests: { cart: [{ service: cart, path: /, method: POST }] } }',
      /^workloads.requests.cart.0.method: must be GET or HEAD/,
    ],
    [
      'blastRadius: { maxErrorRate: 5 }',
      /^blastRadius.maxErrorRate: must be a share from 0 to 1/,
    ],
    [
      'blastRadius: { replicas: 2 }',
      /^blastRadius.replicas: must be { percent/,
    ],
    [
      'services: [a]\nservices: [b]',
      /not valid YAML or JSON.*unique at line 2/,
    ],
    ['{"services": ["cart"', /is cut off/],
    ['services: [a]\n---\nservices: [b]', /more than one document/],
    ['# nothing', /is empty/],
    ['{\0}\0', /not UTF-8/],
    [' '.repeat(1_000_001), /larger than 1 MB/],
  ])('names the cause of mistake %#', (text, message) => {
    expect(() => parseConstraints(text)).toThrow(message);
  });
});

describe('a narrowing', () => {
  it('allows exactly what both it and the platform allow, even where it tries to widen', () => {
    const open = parseConstraints(
      '{ workloads: { maxRps: 10000, allowWrites: true }, blastRadius: { replicas: all, maxDurationSeconds: 7200, maxErrorRate: 1 } }',
    );
    const outcomes = new Set<string>();
    fc.assert(
      fc.property(
        anyConstraints,
        anyNarrowing,
        fc.array(anyExperiment, { minLength: 30, maxLength: 30 }),
        fc.integer({ min: 1, max: 8 }),
        (platform, team, experiments, desiredReplicas) => {
          const alone = {
            ...open,
            ...team,
            workloads: { ...open.workloads, ...team.workloads },
            blastRadius: { ...open.blastRadius, ...team.blastRadius },
          } as typeof open;
          const narrowed = narrow(platform, team, desiredReplicas);
          return experiments.every(experiment => {
            const [byPlatform, byTeam, byBoth] = [
              platform,
              alone,
              narrowed,
            ].map(
              constraints =>
                violationsOf(experiment, constraints, {
                  namespace: 'shop',
                  desiredReplicas,
                }).length === 0,
            );
            outcomes.add(`${byPlatform} ${byTeam}`);
            return byBoth === (byPlatform && byTeam);
          });
        },
      ),
      { seed: 1, numRuns: 200 },
    );
    expect(outcomes.size).toBe(4);
  });

  const platform = parseConstraints(
    '{ faults: { latency: { latencyMs: { max: 2000 } } }, workloads: { profiles: [steady] }, blastRadius: { replicas: { count: 2 } } }',
  );
  const widenings = (document: object) =>
    wideningsOf(
      narrowingChangeSchema.shape.narrowing.parse(document),
      platform,
      ['lab'],
    );

  it('is told each place where it would widen, with what is allowed', () => {
    expect(
      widenings({
        environments: ['staging'],
        faults: { partition: {}, latency: { latencyMs: { max: 2001 } } },
        workloads: { profiles: ['spike'], maxRps: 101, allowWrites: true },
        blastRadius: {
          replicas: 'all',
          maxDurationSeconds: 301,
          maxErrorRate: 0.6,
        },
      }),
    ).toEqual([
      'environments: "staging" is not one of: lab.',
      'faults: "partition" is not one of: latency.',
      "faults.latency.latencyMs: 2001 is outside the platform's 1 to 2000.",
      'workloads.profiles: "spike" is not one of: steady.',
      "workloads.maxRps: 101 is more than the platform's 100.",
      "workloads.allowWrites: it must be false, as the platform's is.",
      "blastRadius.replicas: all replicas is more than the platform's 2 replicas.",
      "blastRadius.maxDurationSeconds: 301 is more than the platform's 300.",
      "blastRadius.maxErrorRate: 0.6 is more than the platform's 0.5.",
    ]);
  });

  it("may repeat the platform's bounds, and may set a share beside its count", () => {
    expect(
      widenings({
        faults: { latency: { latencyMs: 2000 } },
        workloads: { maxRps: 100 },
        blastRadius: { replicas: { percent: 90 } },
      }),
    ).toEqual([]);
  });
});
