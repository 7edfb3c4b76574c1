import { experimentSchema } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { constraintsSchema } from '../constraints/constraintsSchema';
import { buildExperiment, usualFault } from './buildExperiment';
import { outageOf } from './outageOf';

const team = fc.record({
  paths: fc.uniqueArray(fc.nat(80), { maxLength: 30 }),
  rps: fc.integer({ min: 1, max: 40 }),
  maxRps: fc.integer({ min: 40, max: 500 }),
  count: fc.integer({ min: 1, max: 3 }),
  maxErrorRate: fc.constantFrom(0.1, 0.5),
});

it("is a valid experiment within every team's limits", () => {
  fc.assert(
    fc.property(fc.array(team, { minLength: 1, maxLength: 20 }), teams => {
      const parts = teams.map(
        ({ paths, rps, maxRps, count, maxErrorRate }, index) => {
          const constraints = constraintsSchema.parse({
            workloads: { rps, maxRps },
            blastRadius: { replicas: { count }, maxErrorRate },
          });
          const experiment = buildExperiment(
            {
              target: { service: `s${index}` },
              fault: usualFault('pod-failure', constraints),
              requests: paths.map(path => ({
                service: 'web',
                method: 'GET',
                path: `/${path}`,
                weight: 1 + path,
              })),
            },
            {
              environment: 'test',
              deployment: { namespace: `n${index}`, desiredReplicas: 3 },
              minSeconds: 0,
            },
            constraints,
          );
          return { experiment, constraints };
        },
      );
      const { steps, workload, blastRadius } = experimentSchema.parse(
        outageOf({ kind: 'zone', name: 'a' }, parts),
      );
      teams.forEach(({ maxRps, count, maxErrorRate }, index) => {
        expect(steps[index]).toMatchObject({
          replicas: { count },
          namespace: `n${index}`,
        });
        expect(workload.rps).toBeLessThanOrEqual(maxRps);
        expect(blastRadius.maxErrorRate).toBeLessThanOrEqual(maxErrorRate);
      });
      const first = teams.find(({ paths }) => paths.length > 0)?.paths ?? [];
      expect(workload.requests.map(({ path }) => path)).toEqual(
        expect.arrayContaining(first.map(path => `/${path}`)),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});
