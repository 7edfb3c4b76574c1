import { randomUUID } from 'node:crypto';
import { ConfigReader } from '@backstage/config';
import { traceSourceProviders } from '@faultline/connectors';
import { buildTopology } from '@faultline/core';
import { waitFor } from '@faultline/test-support';
import { consoleLogger, describeOnFullLab, labUrls } from '../support/lab';
import { remoteWrite } from '../support/remoteWrite';

const entities = ['frontend', 'cart'].map(name => ({
  kind: 'Component',
  metadata: { name },
}));

const read = config =>
  traceSourceProviders
    .find(({ type }) => type === config.type)!
    .create({
      name: 'lab',
      config: new ConfigReader(config),
      logger: consoleLogger,
    })
    .read(AbortSignal.timeout(60_000));

describeOnFullLab('trace sources', () => {
  it.each(['v3', 'legacy'])(
    "read the shop's edges and routes from Jaeger's %s API",
    async api => {
      const topology = await waitFor(
        'a trace of the cart',
        async () => {
          // The shop traces only a sample of its requests.
          for (let sent = 0; sent < 20; sent++)
            await (await fetch(`${labUrls().hardenedShop}/cart`)).arrayBuffer();
          const observed = await read({
            type: 'jaeger',
            url: labUrls().jaeger,
            api,
            lookbackMinutes: 1440,
          });
          // Both shops send their traces here, each from its own namespace.
          const { topology: found } = buildTopology({
            observed: [observed],
            entities,
          });
          const route = found.routes.find(
            ({ service, path }) =>
              service === 'frontend' && path.startsWith('/cart'),
          );
          return (
            route?.crosses.some(({ to }) => to === 'cart-store') && {
              ...found,
              warnings: observed.warnings,
            }
          );
        },
        { intervalMs: 1000 },
      );
      expect(topology.edges).toEqual(
        expect.arrayContaining([
          expect.objectContaining({
            from: 'frontend',
            to: 'cart',
            async: false,
          }),
          expect.objectContaining({
            from: 'cart',
            to: 'cart-store',
            async: false,
          }),
        ]),
      );
      expect(topology.services).toContainEqual(
        expect.objectContaining({ id: 'cart-store', type: 'database' }),
      );
      // A trace that is under way, or whose pod a drill killed, lacks spans.
      expect(
        topology.warnings.filter(each => !each.includes('lack the parent')),
      ).toEqual([]);
    },
  );

  it.each([
    [
      'service-graph',
      {
        __name__: 'traces_service_graph_request_total',
        client: 'web',
        server: 'cart',
      },
    ],
    [
      'istio',
      {
        __name__: 'istio_requests_total',
        source_workload: 'web',
        destination_workload: 'cart',
        reporter: 'source',
      },
    ],
  ])('read %s counters from Prometheus', async (preset, labels) => {
    const { prometheus: url } = labUrls();
    const test = randomUUID();
    const samples = [0, 1, 2].map(step => ({
      timestamp: Date.now() - (3 - step) * 10_000,
      value: step * 50,
    }));
    await remoteWrite(url, [{ labels: { ...labels, test }, samples }]);
    const { edges } = await read({
      type: 'prometheus',
      url,
      preset,
      matchers: { test },
    });
    expect(edges).toMatchObject([{ from: 'web', to: 'cart', async: false }]);
    expect(edges[0].calls).toBeGreaterThanOrEqual(100);
  });
});
