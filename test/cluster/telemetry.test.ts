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
        url: labUrls().prometheus,
        scrapeIntervalSeconds: SCRAPE_SECONDS.fast,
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

  it('are read at a 30 s scrape interval, and only if it is configured', async () => {
    const check = async scrapeIntervalSeconds => {
      const config = {
        type: 'prometheus',
        url: labUrls().slowPrometheus,
        scrapeIntervalSeconds,
      };
      return (
        await create(signalSourceProviders, config).check(request, signal)
      )[0];
    };
    await waitFor(
      'two scrapes',
      async () => (await check(SCRAPE_SECONDS.slow)).passed,
      patiently,
    );
    expect(await check(2)).toMatchObject({
      passed: false,
      remedy: expect.stringContaining('scrapeIntervalSeconds'),
    });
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
  const counter = (name, labels, rate, age?) =>
    series(name, labels, second => 10_000 + rate * second, age);

  /** Ten requests a second, of which one in ten fails, with a p95 of 150 ms. */
  const traffic = ([counts, buckets, unitMs], labels, succeeded, failed) => [
    counter(counts, { ...labels, ...succeeded }, 9),
    counter(counts, { ...labels, ...failed }, 1),
    ...[
      [100 / unitMs, 9],
      [200 / unitMs, 10],
      ['+Inf', 10],
    ].map(([le, rate]) =>
      counter(buckets, { ...labels, le: String(le) }, rate),
    ),
  ];
  const TRAFFIC = {
    requestRate: expect.closeTo(10, 1),
    errorRate: expect.closeTo(0.1, 2),
    p95Ms: expect.closeTo(150, 0),
  };

  async function read(written, config = {}) {
    await remoteWrite(labUrls().prometheus, written);
    const services = [peer('cart.v2'), peer('web')];
    const request = {
      services,
      path: { from: [services[1].deployment], to: services[0] },
      maxAgeSeconds: 60,
    };
    const source = create(signalSourceProviders, {
      type: 'prometheus',
      url: labUrls().prometheus,
      matchers: { test: namespace },
      ...config,
    });
    const signals = await source.watch(request).read(signal);
    const [check] = await source.check(request, signal);
    return {
      cart: signals.services['cart.v2'],
      web: signals.services.web,
      path: signals.path,
      check,
    };
  }

  const webIsScraped = () => series('up', { namespace, pod: 'web-0' }, () => 1);
  const histogram = (name, unitMs) => [
    `${name}_count`,
    `${name}_bucket`,
    unitMs,
  ];
  const HTTP = 'http_server_request_duration_seconds_count';

  const openTelemetry =
    (name, unitMs, status, [good, bad], peerLabel) =>
    () =>
      [
        ...traffic(
          histogram(name.replace('SIDE', 'server'), unitMs),
          { namespace, service: 'cart.v2' },
          { [status]: good },
          { [status]: bad },
        ),
        ...traffic(
          histogram(name.replace('SIDE', 'client'), unitMs),
          { namespace, service: 'web', [peerLabel]: 'cart.v2' },
          { [status]: good },
          { [status]: bad },
        ),
      ];
  const istio = (reporters, failed) => () =>
    reporters.flatMap(reporter =>
      traffic(
        [
          'istio_requests_total',
          'istio_request_duration_milliseconds_bucket',
          1,
        ],
        {
          reporter,
          source_workload: 'web',
          source_workload_namespace: namespace,
          destination_workload: 'cart.v2',
          destination_workload_namespace: namespace,
          destination_service_name: 'cart.v2',
        },
        { response_code: '200', grpc_response_status: '0' },
        failed,
      ),
    );
  const linkerd = kind => () =>
    [
      ...[
        { direction: 'inbound', [kind]: 'cart.v2' },
        { direction: 'inbound', [kind]: 'cart.v2', target_port: '4191' },
        {
          direction: 'outbound',
          deployment: 'web',
          [`dst_${kind}`]: 'cart.v2',
        },
      ].flatMap(labels =>
        traffic(
          ['response_total', 'response_latency_ms_bucket', 1],
          { namespace, ...labels },
          { classification: 'success' },
          { classification: 'failure' },
        ),
      ),
    ];
  const spans = (names, service) => () =>
    [
      { span_kind: 'SPAN_KIND_SERVER', [service]: 'cart.v2' },
      {
        span_kind: 'SPAN_KIND_CLIENT',
        [service]: 'web',
        peer_service: 'cart.v2',
      },
    ].flatMap(labels =>
      traffic(
        names,
        labels,
        { status_code: 'STATUS_CODE_UNSET' },
        { status_code: 'STATUS_CODE_ERROR' },
      ),
    );

  it.each([
    [
      'opentelemetry',
      'HTTP',
      openTelemetry(
        'http_SIDE_request_duration_seconds',
        1000,
        'http_response_status_code',
        ['200', '503'],
        'server_address',
      ),
    ],
    [
      'opentelemetry',
      'older HTTP',
      openTelemetry(
        'http_SIDE_duration_milliseconds',
        1,
        'http_status_code',
        ['200', '500'],
        'net_peer_name',
      ),
    ],
    [
      'opentelemetry',
      'gRPC',
      openTelemetry(
        'rpc_SIDE_duration_milliseconds',
        1,
        'rpc_grpc_status_code',
        ['0', '14'],
        'server_address',
      ),
    ],
    [
      'istio',
      'sidecars',
      istio(['source', 'destination'], { response_code: '503' }),
    ],
    [
      'istio',
      'gRPC at a waypoint',
      istio(['waypoint'], { response_code: '200', grpc_response_status: '14' }),
    ],
    ['linkerd', 'a Deployment', linkerd('deployment')],
    ['linkerd', 'a StatefulSet', linkerd('statefulset')],
    [
      'span-metrics',
      'the Collector',
      spans(
        [
          'traces_span_metrics_calls_total',
          'traces_span_metrics_duration_milliseconds_bucket',
          1,
        ],
        'service_name',
      ),
    ],
    [
      'span-metrics',
      'an older Collector',
      spans(['calls_total', 'duration_milliseconds_bucket', 1], 'service_name'),
    ],
    [
      'span-metrics',
      'Tempo',
      spans(
        [
          'traces_spanmetrics_calls_total',
          'traces_spanmetrics_latency_bucket',
          1000,
        ],
        'service',
      ),
    ],
  ])('are read by the %s preset, for %s', async (preset, _, written) => {
    expect(
      await read([...written(), webIsScraped()], { preset }),
    ).toMatchObject({
      cart: TRAFFIC,
      path: TRAFFIC,
      web: { requestRate: 0, errorRate: null },
      check: { passed: true },
    });
  });

  it("are read by the user's own queries", async () => {
    const figures = side => ({
      series: `${side}{ {{selector}} }`,
      requestRate: `sum by (app) (rate(${side}{ {{selector}} }[{{window}}])) # per second`,
      failureRate: `sum by (app) (rate(${side}{ {{selector}}, ok="no" }[{{window}}]))`,
      p95Ms: `histogram_quantile(0.95, sum by (app, le) (rate(${side}_ms{ {{selector}} }[{{window}}])))`,
    });
    const app = name => `${namespace}/${name}`;
    const signals = await read(
      [
        ...traffic(
          ['served', 'served_ms', 1],
          { app: app('cart.v2') },
          { ok: 'yes' },
          { ok: 'no' },
        ),
        ...traffic(
          ['sent', 'sent_ms', 1],
          { app: app('web'), to: 'cart.v2' },
          { ok: 'yes' },
          { ok: 'no' },
        ),
        series('backlog', { app: app('cart.v2') }, () => 7),
        series('up', { job: 'collector' }, () => 1),
      ],
      {
        labels: { service: 'app', namespace: false, peer: 'to' },
        serviceName: '{namespace}/{name}',
        queries: {
          ...figures('served'),
          path: figures('sent'),
          queueLag: 'backlog{ {{selector}} }',
          collectorUp: `up{job="collector", test="${namespace}"}`,
        },
      },
    );
    expect(signals).toMatchObject({
      cart: { ...TRAFFIC, queueLag: 7 },
      path: TRAFFIC,
      web: { requestRate: 0 },
    });
  });

  it("count a service's first errors, which rate() misses", async () => {
    const labels = status => ({
      namespace,
      service: 'cart.v2',
      http_response_status_code: status,
    });
    const { cart } = await read([
      counter(HTTP, labels('200'), 9),
      series(HTTP, labels('500'), second => (second >= 105 ? 38 : undefined)),
    ]);
    expect(cart.errorRate).toBeCloseTo(0.1, 2);
  });

  it('are missing when they are stale or their scrape fails, and the check gives their true age', async () => {
    const signals = await read([
      counter(HTTP, { namespace, service: 'cart.v2' }, 9, 100),
      series('up', { namespace, service: 'web' }, second =>
        second < 120 ? 1 : 0,
      ),
    ]);
    expect(signals).toMatchObject({
      cart: null,
      web: null,
      path: null,
      check: { passed: false },
    });
    expect(signals.check.message).toMatch(
      /cart.v2 is 1\d\d s old.*no successful scrape for web/,
    );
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
