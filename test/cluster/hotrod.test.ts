import { describeWith } from '@faultline/test-support';
import { deployHotrod, getInside } from '../lab/deployHotrod';
import { readLabStatus } from '../lab/readLabStatus';
import { DISPATCH, startHotrodPortal } from '../support/hotrodPortal';
import { createScratchNamespace, deleteScratchNamespace } from '../support/lab';
import { TEAM } from '../support/ownPortal';

jest.setTimeout(300_000);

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
      own = await startHotrodPortal(namespace);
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

    it('is swept as it is, over HTTP and gRPC, through connections that were already open', async () => {
      const { portal } = own;
      const { id } = await portal.call('/sweeps', { entityRef: 'frontend' });
      const { summary, cleanup, sweep } = await portal.until(id);
      expect(summary).toMatch(
        /^Failed: .*confirmed gone and the system recovered/,
      );
      expect([cleanup, sweep.finished]).toEqual(['confirmed', true]);
      const found = sweep.findings.map(({ kind, to }) => `${kind} ${to}`);
      expect(found.filter(each => !each.startsWith('retr')).sort()).toEqual([
        // It answers 200, with null for a body.
        'degraded route',
        'hard-dependency customer',
        'hard-dependency driver',
        'no-timeout customer',
        'no-timeout route',
      ]);
      expect(sweep.routes[0].cells).toContainEqual(
        expect.objectContaining({ to: 'mysql', state: 'not-tested' }),
      );
      expect(await getInside(namespace, DISPATCH)).toContain('Driver');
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
