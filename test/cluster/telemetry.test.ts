import { randomUUID } from 'node:crypto';
import { ConfigReader } from '@backstage/config';
import {
  AlertmanagerSilences,
  incidentSourceProviders,
  signalSourceProviders,
} from '@faultline/connectors';
import { waitFor } from '@faultline/test-support';
import { BackendLoadDriver } from '@faultline/workload';
import { SCRAPE_SECONDS } from '../lab/labSettings';
import { describeOnFullLab, labEnvironment, labUrls } from '../support/lab';
import { remoteWrite } from '../support/remoteWrite';

const signal = new AbortController().signal;
const patiently = { intervalMs: 1000, timeoutMs: 90_000 };

const create = (providers, config, environment?) =>
  providers
    .find(({ type }) => type === config.type)
    .create({ name: 'lab', config: new ConfigReader(config), environment });

describeOnFullLab("the shop's signals", () => {
  let environment;
  let request;
  let load;

  beforeAll(async () => {
    environment = await labEnvironment(['shop-hardened']);
    const services = await Promise.all(
      ['product-catalog', 'currency', 'frontend', 'email'].map(async id => {
        const service = {
          id,
          annotations: {
            'backstage.io/kubernetes-label-selector': `app.kubernetes.io/name=${id}`,
          },
        };
        return { service, deployment: await environment.find(service, signal) };
      }),
    );
    request = {
      services,
      path: { from: [services[0].deployment], to: services[1] },
      maxAgeSeconds: 60,
    };
    load = await new BackendLoadDriver(() => labUrls().hardenedShop).start(
      {
        drillId: randomUUID(),
        rps: 5,
        requests: [
          { to: services[2].deployment, method: 'GET', path: '/', weight: 1 },
        ],
        timeoutMs: 5000,
        deadline: new Date(Date.now() + 200_000).toISOString(),
      },
      signal,
    );
  });
  afterAll(() => load?.stop());

  it.each(['prometheus', 'metrics'])(
    'are read by %s, over HTTP and gRPC',
    async type => {
      const config = {
        type,
        ...(type === 'prometheus' && { url: labUrls().prometheus }),
      };
      const source = create(signalSourceProviders, config, environment);
      const watch = source.watch(request);
      const healthy = {
        errorRate: 0,
        p95Ms: expect.any(Number),
        p99Ms: expect.any(Number),
      };
      await waitFor(
        'healthy traffic',
        async () => {
          watch.confirm();
          const signals = await watch.read(signal);
          expect(signals).toMatchObject({
            services: {
              frontend: healthy,
              currency: healthy,
              email: { requestRate: 0, queueLag: expect.any(Number) },
            },
            path: healthy,
          });
          expect(signals.services.frontend.requestRate).toBeGreaterThan(4);
          expect(await source.check(request, signal)).toMatchObject([
            { passed: true },
          ]);
          return true;
        },
        patiently,
      );
    },
  );

  it('are read at a 30 s scrape interval, which is measured', async () => {
    const source = create(signalSourceProviders, {
      type: 'prometheus',
      url: labUrls().slowPrometheus,
    });
    await waitFor(
      'two scrapes',
      async () =>
        (await source.discover(request, signal)).timing.lagSeconds ===
        SCRAPE_SECONDS.slow,
      patiently,
    );
    expect(await source.check(request, signal)).toMatchObject([
      { passed: true },
    ]);
  });
});

describeOnFullLab('series that are written to the real Prometheus', () => {
  let namespace;
  beforeEach(() => (namespace = `telemetry-test-${randomUUID().slice(0, 8)}`));

  const peer = name => ({
    service: { id: name, annotations: {} },
    deployment: {
      service: name,
      name,
      namespace,
      hosts: [],
      replicas: [{ name: `${name}-0` }],
    },
  });

  /** A sample every 15 s for two minutes, the last one `age` seconds ago. An undefined value is no sample. */
  const series = (name, labels, valueAt, age = 0) => ({
    labels: { __name__: name, test: namespace, ...labels },
    samples: [0, 15, 30, 45, 60, 75, 90, 105, 120]
      .map(second => ({
        timestamp: Date.now() - (120 + age - second) * 1000,
        value: valueAt(second),
      }))
      .filter(({ value }) => value !== undefined),
  });

  it('give one incident for each time that an alert fired', async () => {
    const now = Math.floor(Date.now() / 1000);
    const labels = {
      alertname: 'HighLatency',
      service: 'cart',
      severity: 'critical',
    };
    await remoteWrite(labUrls().prometheus, [
      series(
        'ALERTS_FOR_STATE',
        labels,
        second => now - (second < 60 ? 125 : 65),
      ),
      series('ALERTS', { ...labels, alertstate: 'firing' }, () => 1),
      series(
        'ALERTS_FOR_STATE',
        { ...labels, service: 'web' },
        () => now - 125,
      ),
      series(
        'ALERTS',
        { ...labels, service: 'web', alertstate: 'pending' },
        () => 1,
      ),
    ]);
    const history = {
      url: labUrls().prometheus,
      stepSeconds: 15,
      matchers: { test: namespace },
    };
    const { incidents } = await create(incidentSourceProviders, {
      type: 'alertmanager',
      url: labUrls().alertmanager,
      history,
    }).read({ since: new Date(Date.now() - 3_600_000), services: [] }, signal);
    expect(incidents).toMatchObject([
      {
        service: 'cart',
        type: 'latency',
        severity: 'critical',
        at: new Date((now - 125) * 1000).toISOString(),
        open: false,
      },
      {
        service: 'cart',
        at: new Date((now - 65) * 1000).toISOString(),
        open: true,
      },
    ]);
  });

  it("set and lift a silence in the real Alertmanager, and never count the drill's alert", async () => {
    const url = labUrls().alertmanager;
    const silences = AlertmanagerSilences.fromConfig(new ConfigReader({ url }));
    const endsAt = new Date(Date.now() + 120_000);
    const id = await silences.silence(
      {
        drillId: randomUUID(),
        services: [peer('cart.v2'), peer('web')],
        endsAt,
        createdBy: 'user:default/guest',
      },
      signal,
    );
    await fetch(`${url}/api/v2/alerts`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(
        ['cart.v2', 'cartxv2'].map(service => ({
          labels: {
            alertname: 'Errors',
            namespace,
            service,
            owner: `${namespace}/${service}`,
          },
          startsAt: new Date(Date.now() + 1),
          endsAt,
        })),
      ),
    });
    const states = async () => {
      const alerts = await (
        await fetch(`${url}/api/v2/alerts?filter=namespace="${namespace}"`)
      ).json();
      return Object.fromEntries(
        alerts.map(({ labels, status }) => [labels.service, status.state]),
      );
    };
    expect(await states()).toEqual({
      'cart.v2': 'suppressed',
      cartxv2: 'active',
    });

    await silences.lift(id, signal);
    await silences.lift(id, signal);
    expect(await states()).toEqual({ 'cart.v2': 'active', cartxv2: 'active' });
    const { incidents } = await create(incidentSourceProviders, {
      type: 'alertmanager',
      url,
      mapping: { serviceLabels: ['owner'] },
    }).read({ since: new Date(0), services: [] }, signal);
    expect(
      incidents
        .map(each => each.service)
        .filter(name => name.startsWith(namespace)),
    ).toEqual([`${namespace}/cartxv2`]);
  });
});
