import { describeWith, waitFor } from '@faultline/test-support';
import { merge } from 'lodash';
import { readLabStatus } from '../lab/readLabStatus';
import { applyShop } from '../lab/shop/applyShop';
import {
  adminCluster,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  labEnvironmentConfig,
  labUrls,
  TOOLBOX_IMAGE,
} from '../support/lab';
import {
  labPortalOptions,
  POSTGRES_VARIABLE,
  postgresConfig,
} from '../support/labPortal';
import { Portal } from '../support/portal';

jest.setTimeout(480_000);

const CUT = { service: 'checkout', fault: 'partition', dependency: 'payment' };
const needs = {
  variables: [POSTGRES_VARIABLE],
  other: { 'the full lab (npm run lab:up)': readLabStatus()?.bare === false },
};

/** Asks the shop itself, and not Faultline, whether traffic is healthy. */
function expectHealthy(shop) {
  const isWhole = async path => {
    const reply = await fetch(shop + path);
    return !(await reply.text()).includes('degraded') && reply.ok;
  };
  const paths = ['/checkout', '/', '/cart'].flatMap(path => [path, path, path]);
  return waitFor(
    'healthy traffic',
    async () => (await Promise.all(paths.map(isWhole))).every(Boolean),
    { timeoutMs: 10_000 },
  );
}

describeWith(
  needs,
  'drills on the lab, with Jaeger, Prometheus and PostgreSQL',
  () => {
    let options;
    let portal;
    let slowNamespace;

    beforeAll(async () => {
      slowNamespace = await createScratchNamespace('slow-scrape');
      const services = ['frontend', 'cart', 'cart-store'];
      await applyShop(await adminCluster(), {
        variant: 'hardened',
        namespace: slowNamespace,
        image: TOOLBOX_IMAGE,
        services,
        replicas: { frontend: 1, cart: 1 },
      });
      const signals = { type: 'prometheus', url: labUrls().slowPrometheus };
      options = labPortalOptions(postgresConfig(), {
        chaos: {
          environments: {
            slow: {
              ...labEnvironmentConfig([slowNamespace]),
              runner: 'kubernetes',
              signals,
            },
          },
        },
      });
      portal = await Portal.start(options);
    });
    afterAll(async () => {
      await portal?.stop();
      await deleteScratchNamespace(slowNamespace);
    });

    // One at a time: two drills of the shop fill two cores, and it then fails without any fault.
    it('pass the hardened shop, with its alerts silenced', async () => {
      const id = await portal.startDrill(
        await portal.offered({ ...CUT, environment: 'lab-hardened' }),
      );
      await portal.untilLive(id);
      expect(
        await (await fetch(`${labUrls().alertmanager}/api/v2/silences`)).text(),
      ).toContain(id);
      const report = await portal.until(id);
      expect(report.summary).toMatch(/^Passed/);
      expect(report.injection.evidence).toMatchObject([
        { source: 'runner', landed: true },
        { source: 'path', landed: true },
      ]);
      await expectHealthy(labUrls().hardenedShop);
    });

    it('prove a pass on signals that are scraped every 30 s', async () => {
      const experiment = await portal.offered({
        service: 'cart',
        fault: 'partition',
        dependency: 'cart-store',
        environment: 'slow',
      });
      // Traces show /checkout crossing this edge too, but checkout does not run here.
      expect(experiment.workload.requests).not.toContainEqual(
        expect.objectContaining({ path: expect.stringMatching(/checkout/) }),
      );
      await waitFor(
        'a first scrape',
        async () =>
          (
            await portal.call('/previews', { experiment })
          ).checks.every(check => check.passed),
        { intervalMs: 3000, timeoutMs: 120_000 },
      );
      const report = await portal.run(experiment);
      expect(report.summary).toMatch(/^Passed/);
      expect(report.signals.timing.lagSeconds).toBeGreaterThanOrEqual(30);
      expect(report.injection.evidence[1].message).toMatch(
        /^On the faulted path/,
      );
    });

    it('find the weak shop’s weaknesses, and leave it healthy', async () => {
      const cut = await portal.offered({ ...CUT, environment: 'lab' });
      const { dependencies } = await portal.call(
        '/ranking/service?service=checkout',
      );
      expect(dependencies).toContainEqual(
        expect.objectContaining({ service: 'payment', traced: true }),
      );

      const broken = await portal.run(
        merge({}, cut, {
          fault: { durationSeconds: 10 },
          blastRadius: { maxErrorRate: 1 },
        }),
      );
      expect(broken.summary).toMatch(/^Failed: success rate for users/);
      expect(broken).toMatchObject({
        hypothesisHeld: false,
        cleanup: 'confirmed',
        injection: { runner: 'kubernetes', proven: true },
        recovery: { recovered: true },
      });
      await expectHealthy(labUrls().shop);

      const aborted = await portal.run(
        merge({}, cut, {
          fault: { durationSeconds: 100 },
          blastRadius: { maxDurationSeconds: 130, maxErrorRate: 0.1 },
        }),
      );
      expect(aborted.summary).toMatch(
        /^Aborted with the hypothesis broken: .* over the error budget of 10%/,
      );
      expect(aborted).toMatchObject({
        cleanup: 'confirmed',
        stopReason: { rule: 'error-budget' },
        recovery: { recovered: true },
      });
      await expectHealthy(labUrls().shop);

      const killed = await portal.run(
        merge(
          await portal.offered({
            service: 'payment',
            fault: 'pod-kill',
            environment: 'lab',
          }),
          { fault: { durationSeconds: 8 } },
        ),
      );
      expect(killed).toMatchObject({
        cleanup: 'confirmed',
        injection: { proven: true },
        recovery: { recovered: true },
      });
      const pods = await kubectl(
        '-n',
        'shop',
        'get',
        'pods',
        '-l',
        'app.kubernetes.io/name=payment',
        '-o',
        'name',
      );
      expect(pods).toContain('pod/payment-');
      expect(pods).not.toContain(killed.injection.replicas[0]);
      await expectHealthy(labUrls().shop);
    });

    describe('when the backend is killed mid-fault', () => {
      let replica;
      afterAll(() => replica?.stop());

      it('another replica removes the fault and the load, and injects nothing', async () => {
        const cut = await portal.offered({ ...CUT, environment: 'lab' });
        const id = await portal.startDrill(
          merge(cut, {
            fault: { durationSeconds: 150 },
            blastRadius: { maxDurationSeconds: 180, maxErrorRate: 1 },
            workload: { rps: 5 },
          }),
        );
        await portal.until(id, report => report.stage === 'baseline');
        replica = await Portal.start(options);
        await portal.untilLive(id);
        const containers = () =>
          kubectl(
            '-n',
            'shop',
            'get',
            'pods',
            '-l',
            'app.kubernetes.io/name=checkout',
            '-o',
            'jsonpath={..ephemeralContainers[*].name}',
          );
        const injected = await containers();
        await portal.kill();
        expect(
          (await fetch(`${labUrls().shop}/checkout`)).status,
        ).toBeGreaterThanOrEqual(500);

        expect(await replica.until(id)).toMatchObject({
          verdict: 'aborted',
          cleanup: 'confirmed',
          stopReason: { kind: 'interrupted' },
        });
        expect(await containers()).toBe(injected);
        await waitFor(
          'the load to end',
          async () =>
            !(
              await kubectl(
                '-n',
                'shop',
                'get',
                'jobs',
                '-l',
                `faultline/drill=${id}`,
                '-o',
                'name',
              )
            ).trim(),
        );
        await expectHealthy(labUrls().shop);
      });
    });
  },
);
