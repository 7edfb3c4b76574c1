import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { traceSourceProviders } from '@faultline/connectors';
import { readVariant } from '@faultline/example-shop';
import { waitFor } from '@faultline/test-support';
import {
  adminCluster,
  describeOnFullLab,
  kubectl,
  labAppConfig,
  labEnvironment,
  labUrls,
  TOOLBOX_IMAGE,
} from '../support/lab';
import { applyShop } from '../lab/shop/applyShop';

const signal = new AbortController().signal;

describeOnFullLab('The full lab', () => {
  const services = readVariant({ variant: 'weak' });

  it.each(['shop', 'shop-hardened'])(
    'has every service of %s, each with its owner',
    async namespace => {
      const environment = await labEnvironment([namespace]);
      const found = await Promise.all(
        services.map(({ name }) =>
          environment.find({ id: name, annotations: {} }, signal),
        ),
      );
      expect(found).toMatchObject(
        services.map(({ name, owner }) => ({ name, owner, namespace })),
      );
    },
  );

  const jaeger = (options = {}) =>
    traceSourceProviders
      .find(({ type }) => type === 'jaeger')
      .create({
        name: 'lab',
        config: new ConfigReader({
          ...labAppConfig(labUrls()).chaos.traces.lab,
          ...options,
        }),
        logger: mockServices.logger.mock(),
      });

  it.each(['v3', 'legacy'])(
    "gives a diagnosis the spans of several traces, by Jaeger's %s API",
    async api => {
      const spans = await jaeger({ api }).spans(
        {
          service: 'frontend',
          start: new Date(Date.now() - 3_600_000),
          end: new Date(),
          limit: 3,
        },
        signal,
      );
      expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(3);
    },
  );

  it("has every edge of the shop in Jaeger, and nothing of Jaeger's own", async () => {
    const { edges } = await jaeger().read(signal);
    const traced = edges.map(({ from, to }) => `${from} > ${to}`);
    expect(traced).toEqual(
      expect.arrayContaining(
        services.flatMap(({ name, dependencies }) =>
          dependencies.map(to => `${name} > ${to}`),
        ),
      ),
    );
    expect(traced.join()).not.toContain('jaeger');
  });

  it.each(['prometheus', 'slowPrometheus'])(
    'has every service in %s',
    async server => {
      const query = new URLSearchParams({
        query: 'max by (service) (up{namespace="shop"}) == 1',
      });
      const scraped = await waitFor(
        'a scrape of every service',
        async () => {
          const { result } = (
            await (
              await fetch(`${labUrls()[server]}/api/v1/query?${query}`)
            ).json()
          ).data;
          return (
            result.length >= services.length &&
            result.map(({ metric }) => metric.service)
          );
        },
        { intervalMs: 1000, timeoutMs: 100_000 },
      );
      expect(scraped.sort()).toEqual(services.map(({ name }) => name).sort());
    },
  );

  it.each([
    ['default', 'is not labelled'],
    ['shop-prod', 'looks like production'],
  ])(
    'does not deploy the shop to the namespace %s',
    async (namespace, cause) => {
      await expect(
        applyShop(await adminCluster(), {
          variant: 'weak',
          namespace,
          image: TOOLBOX_IMAGE,
        }),
      ).rejects.toThrow(cause);
      expect(
        await kubectl('get', 'deployments', '-n', namespace, '-o', 'name'),
      ).toBe('');
    },
  );
});
