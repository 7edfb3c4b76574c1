// Series of meshes, collectors and clusters that the tests do not run, written to the real stores and read back.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { signalSourceProviders } from '@faultline/connectors';
import { Tally } from '@faultline/core';
import { waitFor } from '@faultline/test-support';
import { remoteWrite } from '../support/remoteWrite';
import { startStore } from './support/startStore';

const signal = new AbortController().signal;
const HTTP = 'http_server_request_duration_seconds_count';

describe.each(['prometheus', 'victoria-metrics'])('series in %s', kind => {
  let folder;
  let store;
  let namespace;
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'faultline-stores-'));
    store = await startStore(kind, [], folder);
    await waitFor(
      'the store',
      async () => (await fetch(`${store.url}/api/v1/query?query=1`)).ok,
    );
  }, 600_000);
  afterAll(async () => {
    await store?.stop();
    await rm(folder, { recursive: true, force: true });
  });
  beforeEach(() => (namespace = `test-${randomUUID().slice(0, 8)}`));

  const peer = name => ({
    service: { id: name, annotations: {} },
    deployment: {
      service: name,
      kind: 'Deployment',
      name,
      namespace,
      hosts: [],
      replicas: [{ name: `${name}-7c9d5f6b8-x2x4z`, ready: true }],
    },
  });

  /** A sample every 15 s for two minutes, the last one `age` seconds ago. An undefined value is no sample. */
  const series = (name, labels, valueAt, age = 0) => ({
    labels: { __name__: name, test: namespace, ...labels },
    samples: [0, 15, 30, 45, 60, 75, 90, 105, 120]
      .map(second => ({
        timestamp: Math.floor(Date.now() / 1000 - (121 + age - second)) * 1000,
        value: valueAt(second),
      }))
      .filter(({ value }) => value !== undefined),
  });
  const counter = (name, labels, rate, age?) =>
    series(name, labels, second => 10_000 + rate * second, age);
  const histogram = (name, unitMs) => [
    `${name}_count`,
    `${name}_bucket`,
    unitMs,
  ];

  /** Ten requests a second, of which one in ten fails, with a p95 of 150 ms. */
  const traffic = ([counts, buckets, unitMs], labels, succeeded, failed) => [
    counter(counts, { ...labels, ...succeeded }, 9),
    counter(counts, { ...labels, ...failed }, 1),
    counter(buckets.replace(/_bucket$/, '_sum'), labels, 600 / unitMs),
    ...[
      [100 / unitMs, 9],
      [200 / unitMs, 10],
      ['+Inf', 10],
    ].map(([le, rate]) =>
      counter(buckets, { ...labels, le: String(le) }, rate),
    ),
  ];
  const served = labels =>
    traffic(
      histogram('http_server_request_duration_seconds', 1000),
      labels,
      { http_response_status_code: '200' },
      { http_response_status_code: '500' },
    );
  const healthy = labels =>
    counter(HTTP, { ...labels, http_response_status_code: '200' }, 1000);
  const TRAFFIC = {
    requestRate: expect.closeTo(10, 1),
    errorRate: expect.closeTo(0.1, 2),
    p95Ms: expect.closeTo(150, 0),
  };

  async function write(written, total = written.length) {
    await remoteWrite(store.url, written);
    if (kind === 'victoria-metrics')
      await fetch(`${store.url}/internal/force_flush`);
    await waitFor('the series to be searchable', async () => {
      const query = `count({test="${namespace}"})`;
      const reply = await fetch(
        `${store.url}/api/v1/query?${new URLSearchParams({
          query,
          nocache: '1',
        })}`,
      );
      return Number((await reply.json()).data.result[0]?.value[1]) === total;
    });
  }

  async function read(written, config = {}, corrections = {}) {
    await write(written);
    const services = [peer('cart.v2'), peer('web')];
    const path = { from: [services[1].deployment], to: services[0] };
    const source = signalSourceProviders
      .find(({ type }) => type === 'prometheus')
      .create({
        config: new ConfigReader({
          url: store.url,
          matchers: { test: namespace },
          ...config,
        }),
      });
    const watch = source.watch({ services, path, corrections });
    const signals = await watch.read(signal);
    const { services: found, timing } = watch.describe(60);
    return {
      cart: signals.services['cart.v2'],
      web: signals.services.web,
      path: signals.path,
      found: { cart: found[0], web: found[1] },
      timing,
      watch,
    };
  }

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
  const linkerd = workload => () =>
    [
      ...[
        { direction: 'inbound', [workload]: 'cart.v2' },
        { direction: 'inbound', [workload]: 'cart.v2', target_port: '4191' },
        {
          direction: 'outbound',
          deployment: 'web',
          [`dst_${workload}`]: 'cart.v2',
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
  ])('are found, for %s: %s', async (preset, _, written) => {
    const expected = { cart: TRAFFIC, path: TRAFFIC };
    expect(await read(written())).toMatchObject(expected);
    namespace += '-preset';
    expect(await read(written(), { preset })).toMatchObject(expected);
  });

  it.each([
    [
      'a PodMonitor',
      () => ({
        namespace,
        pod: 'cart.v2-7c9d5f6b8-x2x4z',
        job: 'pods',
        endpoint: 'metrics',
      }),
    ],
    [
      'a ServiceMonitor',
      () => ({
        namespace,
        pod: 'cart.v2-7c9d5f6b8-x2x4z',
        service: 'shop-front',
      }),
    ],
    ['a static scrape', () => ({ job: 'cart.v2' })],
    ['OTLP', () => ({ job: `${namespace}/cart.v2` })],
    [
      'a collector',
      () => ({
        job: 'collector',
        namespace: 'monitoring',
        exported_job: 'cart.v2',
      }),
    ],
  ])('are found under the labels of %s', async (_, labels) => {
    const other = healthy({
      namespace,
      pod: 'cart.v2-store-0',
      job: 'cart.v2-store',
    });
    expect(await read([...served(labels()), other])).toMatchObject({
      cart: TRAFFIC,
      timing: { lagSeconds: 15 },
    });
  });

  it('are found without a unit in their names, and with the newest status of a span or a call', async () => {
    const signals = await read([
      ...traffic(
        histogram('rpc_server_call_duration', 1000),
        { job: 'cart.v2' },
        { rpc_status_code: 'OK' },
        { rpc_status_code: 'UNAVAILABLE' },
      ),
      ...traffic(
        histogram('traces_span_metrics_duration_seconds', 1000),
        { service_name: 'web', span_kind: 'SPAN_KIND_SERVER' },
        {},
        { otel_status_code: 'ERROR' },
      ),
    ]);
    expect(signals).toMatchObject({ cart: TRAFFIC, web: TRAFFIC });
  });

  if (kind === 'victoria-metrics')
    it('are found with the dots that OTLP left in their names and labels', async () => {
      const dotted = traffic(
        histogram('http.server.request.duration', 1000),
        {
          'service.name': 'cart.v2',
          'k8s.namespace.name': namespace,
          'http.route': '/a',
        },
        { 'http.response.status_code': '200' },
        { 'http.response.status_code': '500' },
      );
      expect((await read(dotted)).cart).toMatchObject(TRAFFIC);
    });

  it('leave out health checks, from the counts and from the latencies', async () => {
    const checks = served({ job: 'cart.v2', http_route: '/healthz' });
    const { cart, web } = await read([
      ...served({ job: 'cart.v2', http_route: '/users/{id}/metrics' }),
      ...checks,
      healthy({ job: 'web', http_route: '/healthz' }),
    ]);
    expect(cart).toMatchObject(TRAFFIC);
    expect(web.requestRate).toBe(0);
  });

  it.each([
    [
      'namespace',
      () => [
        { service: 'cart.v2', namespace },
        { service: 'cart.v2', namespace: 'other' },
      ],
    ],
    ['job', () => [{ job: `${namespace}/cart.v2` }, { job: 'other/cart.v2' }]],
    [
      'cluster',
      () => [
        { namespace, cluster: 'a', pod: 'cart.v2-7c9d5f6b8-x2x4z' },
        { namespace, cluster: 'b', pod: 'cart.v2-7c9d5f6b8-bbbbb' },
      ],
    ],
  ])(
    "are not added up with a namesake's, told apart by %s",
    async (_, labels) => {
      const [ours, theirs] = labels();
      expect(
        (await read([...served(ours), healthy(theirs)])).cart,
      ).toMatchObject(TRAFFIC);
    },
  );

  it("are told from a namesake's by where target_info says each instance runs", async () => {
    const [ours, theirs] = ['a', 'b'].map(instance => ({
      job: 'cart.v2',
      instance,
    }));
    const { cart } = await read([
      ...served(ours),
      healthy(theirs),
      series(
        'target_info',
        { ...ours, k8s_namespace_name: namespace },
        () => 1,
      ),
      series(
        'target_info',
        { ...theirs, k8s_namespace_name: 'other' },
        () => 1,
      ),
    ]);
    expect(cart).toMatchObject(TRAFFIC);
  });

  it('are counted once where two jobs scrape them', async () => {
    const labels = job => ({
      job,
      service: 'cart.v2',
      instance: '10.0.0.1:80',
    });
    expect(
      (await read([...served(labels('pods')), ...served(labels('services'))]))
        .cart,
    ).toMatchObject(TRAFFIC);
  });

  it('are not taken from production where only that is scraped', async () => {
    expect(
      (await read([healthy({ service: 'cart.v2', env: 'prod' })])).cart,
    ).toBeNull();
  });

  it('are refused where nothing tells which cluster is ours', async () => {
    const { cart, found } = await read(
      ['a', 'b'].map(cluster =>
        healthy({ service: 'cart.v2', namespace, cluster }),
      ),
    );
    expect(cart).toBeNull();
    expect(found.cart).toMatchObject({
      blocks: true,
      message: expect.stringContaining('cluster is a and b'),
    });
  });

  it('count the requests that Istio could not deliver', async () => {
    const service = {
      destination_service_name: 'cart.v2',
      destination_service_namespace: namespace,
    };
    const { cart } = await read([
      counter(
        'istio_requests_total',
        {
          ...service,
          reporter: 'destination',
          destination_workload: 'cart.v2',
          response_code: '200',
        },
        5,
      ),
      counter(
        'istio_requests_total',
        {
          ...service,
          reporter: 'source',
          destination_workload: 'cart.v2',
          response_code: '200',
          response_flags: '-',
        },
        5,
      ),
      counter(
        'istio_requests_total',
        {
          ...service,
          reporter: 'source',
          destination_workload: 'unknown',
          response_code: '503',
          response_flags: 'UH',
        },
        5,
      ),
    ]);
    expect(cart).toMatchObject({
      requestRate: expect.closeTo(10, 1),
      errorRate: 0.5,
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
    expect(cart.failures).toBe(38);
  });

  describe('that appear after the baseline', () => {
    const first = (name, labels) =>
      series(name, labels, second => (second === 120 ? 38 : undefined));
    async function failuresAfter(before, later) {
      const { watch } = await read(before);
      watch.confirm();
      await write(later, before.length + later.length);
      const failures = () => Tally.of(watch.counts().services.web).failures;
      await waitFor('the failures to be counted', async () => {
        await watch.read(signal);
        return failures() > 0;
      });
      return failures();
    }

    it("count a new process's first requests", async () => {
      const failed = { job: 'web', http_response_status_code: '500' };
      expect(
        await failuresAfter(
          [healthy({ job: 'web', instance: 'a' })],
          [first(HTTP, { ...failed, instance: 'b' })],
        ),
      ).toBe(38);
    });

    it('count for a service that was idle', async () => {
      expect(
        await failuresAfter(
          [
            series('up', { job: 'web' }, () => 1),
            healthy({ job: 'web', http_route: '/healthz' }),
          ],
          [
            first('grpc_server_handled_total', {
              job: 'web',
              grpc_code: 'Unavailable',
            }),
          ],
        ),
      ).toBe(38);
    });
  });

  it("are not vouched for by the scrape of a pod's sidecar", async () => {
    const pod = { namespace, pod: 'web-7c9d5f6b8-x2x4z' };
    const own = { ...pod, job: 'web', instance: 'a:80' };
    const { web, found } = await read([
      counter(HTTP, { ...own, http_response_status_code: '200' }, 9, 100),
      series('up', own, second => Number(second < 30)),
      series('up', { ...pod, job: 'sidecars', instance: 'a:15090' }, () => 1),
    ]);
    expect(web).toBeNull();
    expect(found.web.state).toBe('stale');
  });

  it('need no scrape of each replica where they are pushed', async () => {
    const { found } = await read([
      healthy({ job: `${namespace}/web` }),
      series('up', { job: 'probes', service: 'web' }, () => 0),
    ]);
    expect(found.web.state).toBe('measured');
  });

  it("are not another cluster's, where the store has only those", async () => {
    const theirs = { namespace, job: 'web', pod: 'web-7c9d5f6b8-bbbbb' };
    const { web, found } = await read([
      healthy(theirs),
      series('up', theirs, () => 1),
    ]);
    expect(web).toBeNull();
    expect(found.web.state).toBe('unrecognised');
  });

  it("are found by their shape, or by an owner's word", async () => {
    const written = () => [
      counter('till_visits', { job: 'cart.v2', door: '/a', answer: '200' }, 9),
      counter('till_visits', { job: 'cart.v2', door: '/a', answer: '503' }, 1),
      counter('sales', { job: 'web', colour: 'green' }, 9),
      counter('sales', { job: 'web', colour: 'red' }, 1),
    ];
    const tenth = { errorRate: expect.closeTo(0.1, 2) };
    expect(await read(written())).toMatchObject({
      cart: tenth,
      web: null,
      found: {
        web: {
          state: 'unrecognised',
          choices: [
            { name: 'sales', labels: expect.arrayContaining(['colour']) },
          ],
        },
      },
    });
    namespace += '-corrected';
    const web = {
      counter: 'sales',
      statusLabel: 'colour',
      failureValues: ['red'],
    };
    expect((await read(written(), {}, { web })).web).toMatchObject(tenth);
  });

  it('are never idle for a service that is scraped and has nothing that we know', async () => {
    const { web, found } = await read([series('up', { job: 'web' }, () => 1)]);
    expect(web).toBeNull();
    expect(found.web).toMatchObject({ state: 'unrecognised', mayAppear: true });
  });

  it('are missing when they are stale or their scrape fails, with their true age', async () => {
    const { found, ...signals } = await read([
      counter(
        HTTP,
        { namespace, service: 'cart.v2', http_response_status_code: '200' },
        9,
        100,
      ),
      series('up', { namespace, service: 'web' }, () => 0),
    ]);
    expect(signals).toMatchObject({ cart: null, web: null, path: null });
    expect(found.cart).toMatchObject({
      state: 'stale',
      message: expect.stringMatching(/cart.v2 are 1\d\d s old/),
    });
    expect(found.web.message).toMatch(/its scrapes fail/);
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
      web: null,
    });
  });
});
