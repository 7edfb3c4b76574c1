import { readTraces } from '@faultline/connectors';
import { describeWith, waitFor } from '@faultline/test-support';
import {
  deployHotrod,
  exportedSpans,
  getInside,
  HOTROD_PORTS,
} from '../lab/deployHotrod';
import { readLabStatus } from '../lab/readLabStatus';
import {
  createScratchNamespace,
  deleteScratchNamespace,
  labEnvironmentConfig,
} from '../support/lab';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';

jest.setTimeout(300_000);

const DISPATCH = 'http://frontend:8080/dispatch?customer=123';

/** Orders a car until every service's spans of one order have arrived. */
function recordTraces(namespace: string): Promise<Buffer> {
  return waitFor('a whole trace', async () => {
    await getInside(namespace, DISPATCH);
    const spans = await exportedSpans(namespace);
    const { routes } = await readTraces([spans], { name: 'spans' });
    return routes.some(({ crosses }) => crosses.length === 5) && spans;
  });
}

describeWith(
  {
    programs: ['hotrod'],
    other: { 'the lab (npm run lab:up -- --bare)': !!readLabStatus() },
  },
  'HotROD on the lab',
  () => {
    let namespace;
    let own;

    beforeAll(async () => {
      namespace = await createScratchNamespace('hotrod');
      await deployHotrod(namespace, TEAM);
      own = await startOwnPortal({
        entities: [
          ...Object.keys(HOTROD_PORTS).map(name =>
            entity('Component', name, { type: 'service' }),
          ),
          ...['mysql', 'redis-manual'].map(name =>
            entity('Resource', name, { type: 'database' }),
          ),
        ],
        traces: await recordTraces(namespace),
        constraints: {
          durationSeconds: 30,
          faults: { partition: {}, latency: { latencyMs: 200 } },
          // Orders that overlap fail now and then by design: its driver service simulates errors.
          workloads: { rps: 3, maxRps: 3 },
          hypothesis: { minSuccessRate: 0.95, maxP99Ms: 2000 },
        },
        environment: {
          ...labEnvironmentConfig([namespace]),
          runner: 'kubernetes',
          signals: { type: 'metrics' },
        },
      });
    });
    afterAll(async () => {
      await own?.stop();
      await deleteScratchNamespace(namespace);
    });

    it('passes a small delay on an edge that only its traces show', async () => {
      const { portal } = own;
      const experiment = await portal.offered({
        service: 'frontend',
        dependency: 'customer',
        fault: 'latency',
      });
      expect(experiment.workload.requests).toMatchObject([
        { service: 'frontend', path: '/dispatch?customer=123' },
      ]);
      const report = await portal.run(experiment);
      expect(report.summary).toMatch(
        /^Passed: .*own load on 1 route, read at frontend/,
      );
      expect(report.signals.services).toContainEqual(
        expect.objectContaining({ service: 'frontend', state: 'measured' }),
      );
      // It serves no metrics, which is not health.
      expect(report.reach).toContainEqual(
        expect.objectContaining({ service: 'customer', state: 'unknown' }),
      );
      expect(report.edges).toMatchObject([
        { dependency: 'customer', held: true },
      ]);
    });

    it('fails a cut from its gRPC service, and names the route', async () => {
      const { portal } = own;
      const report = await portal.run(
        await portal.offered({
          service: 'frontend',
          dependency: 'driver',
          fault: 'partition',
        }),
      );
      expect(report.summary).toMatch(
        /^Aborted with the hypothesis broken: .* on GET \/dispatch;/,
      );
      expect(report).toMatchObject({
        cleanup: 'confirmed',
        injection: { proven: true },
        recovery: { recovered: true },
      });
      expect(report.routes).toContainEqual(
        expect.objectContaining({
          subject: 'frontend',
          route: '/dispatch',
          state: 'failed',
        }),
      );
      expect(await getInside(namespace, DISPATCH)).toContain('Driver');
    });
  },
);
