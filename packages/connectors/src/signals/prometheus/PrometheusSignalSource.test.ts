import { ConfigReader } from '@backstage/config';
import { peerOf } from '../../__testUtils__/peerOf';
import { standIn } from '../../__testUtils__/standIn';
import { PrometheusSignalSource } from './PrometheusSignalSource';

// A real server runs the queries in test/cluster/telemetry.test.ts. These are the answers that it is hard to make one give.

const signal = new AbortController().signal;
const request = { services: [peerOf('cart')], maxAgeSeconds: 60 };
const queries = {
  series: 'hits{ {{selector}} }',
  requestRate:
    'sum by (namespace, service) (rate(hits{ {{selector}} }[{{window}}]))',
  failureRate:
    'sum by (namespace, service) (rate(misses{ {{selector}} }[{{window}}]))',
};

const vectorOf = rows => ({
  status: 'success',
  data: {
    resultType: 'vector',
    result: rows.map(([query, value, labels]) => ({
      metric: {
        faultline_query: query,
        namespace: 'shop',
        service: 'cart',
        ...labels,
      },
      value: [Date.now() / 1000, String(value)],
    })),
  },
});

async function prometheusThat(answer, config = {}) {
  const { url, requests } = await standIn(
    Array.isArray(answer) ? () => vectorOf(answer) : answer,
  );
  const source = new PrometheusSignalSource(
    new ConfigReader({ url, ...config }),
  );
  return {
    source,
    requests,
    read: async () => (await source.watch(request).read(signal)).services.cart,
    check: async () => (await source.check(request, signal))[0],
  };
}

it('reads no 5xx series as no errors, with the age of the newest sample', async () => {
  const prometheus = await prometheusThat([
    ['server 0 requests', 8, { http_response_status_code: '200' }],
    [
      'server 0 requests',
      99,
      { http_response_status_code: '500', namespace: 'other' },
    ],
    ['server 0 age', 12],
    ['service up', 1],
  ]);
  expect(await prometheus.read()).toMatchObject({
    requestRate: 8,
    errorRate: 0,
    p99Ms: null,
    ageSeconds: 12,
  });
  expect(await prometheus.check()).toMatchObject({ passed: true });
});

it.each([
  ['service up', {}],
  ['pod up', { service: '', pod: 'cart-0' }],
])('passes an idle service on "%s"', async (query, labels) => {
  const prometheus = await prometheusThat([[query, 3, labels]]);
  expect(await prometheus.check()).toMatchObject({ passed: true });
  expect(await prometheus.read()).toMatchObject({
    requestRate: 0,
    errorRate: null,
    ageSeconds: 3,
  });
});

const fresh = ['server 0 age', 1];
const ownFresh = ['queries.series', 1];

it.each([
  ['empty', [], {}, '{service="cart", namespace="shop"}'],
  ['NaN', [fresh, ['server 0 requests', 'NaN']], {}, 'NaN'],
  ['+Inf', [fresh, ['server 0 requests', '+Inf']], {}, 'infinity'],
  [
    'stale under a live scrape',
    [
      ['server 0 age', 200],
      ['server 0 requests', 5],
      ['service up', 1],
    ],
    {},
    '200 s old',
  ],
  ['stale and idle', [['service up', 200]], {}, '200 s old'],
  [
    'scraped less often than configured',
    [fresh, ['server 0 established', 1]],
    {},
    'fewer than two samples',
  ],
  [
    'several series',
    [
      ownFresh,
      ['queries.requestRate', 5, { pod: 'a' }],
      ['queries.requestRate', 5, { pod: 'b' }],
    ],
    { queries },
    'several series',
  ],
  [
    'NaN failures',
    [ownFresh, ['queries.requestRate', 5], ['queries.failureRate', 'NaN']],
    { queries },
    'NaN',
  ],
  [
    'failures of no service',
    [
      ownFresh,
      ['queries.requestRate', 5],
      ['queries.failureRate', 5, { service: '' }],
    ],
    { queries },
    'several series',
  ],
])(
  'never takes an answer that is %s for health',
  async (_, rows, config, message) => {
    const prometheus = await prometheusThat(rows, config);
    expect(await prometheus.read()).toBeNull();
    expect(await prometheus.check()).toMatchObject({
      passed: false,
      message: expect.stringContaining(message),
      remedy: expect.any(String),
    });
  },
);

it('reads failures without totals as unknown', async () => {
  const prometheus = await prometheusThat(
    [ownFresh, ['queries.failureRate', 0]],
    { queries },
  );
  expect(await prometheus.read()).toBeNull();
});

it.each([
  ['did not answer', () => undefined, { timeoutSeconds: 0.1 }],
  ['HTTP 503', (_, response) => response.writeHead(503).end(), {}],
  [
    'parse error',
    (_, response) =>
      response.writeHead(400).end('{"status":"error","error":"parse error"}'),
    {},
  ],
  ['not a query result', () => ({ hello: 1 }), {}],
  [
    'partial answer',
    () => ({ ...vectorOf([['service up', 1]]), warnings: ['store down'] }),
    {},
  ],
])(
  'throws, and fails its check, with "%s"',
  async (message, answer, config) => {
    const prometheus = await prometheusThat(answer, config);
    await expect(prometheus.read()).rejects.toThrow(message);
    expect(await prometheus.check()).toMatchObject({
      passed: false,
      message: expect.stringContaining(message),
    });
  },
);

it.each(['opentelemetry', 'istio', 'linkerd', 'span-metrics'])(
  'asks once for 200 services with the %s preset, with the matchers on every selector',
  async preset => {
    const { source, requests } = await prometheusThat([], {
      preset,
      matchers: { cluster: 'a"b' },
    });
    const services = Array.from({ length: 200 }, (_, index) =>
      peerOf(`service.${index}`),
    );
    await source
      .watch({
        services,
        path: { from: [services[0].deployment], to: services[1] },
      })
      .read(signal);
    expect(requests).toHaveLength(1);
    const query = requests[0].query.get('query');
    expect(query).toContain('service\\\\.199');
    expect(
      query
        .match(/\{.*?\}/g)
        .filter(selector => !selector.includes('cluster="a\\"b"')),
    ).toEqual([]);
  },
);

it.each([
  [1, 5],
  [15, 38],
  [30, 75],
])(
  'follows a scrape interval of %i s with a window of %i s',
  async (scrapeIntervalSeconds, windowSeconds) => {
    const prometheus = await prometheusThat([], { scrapeIntervalSeconds });
    expect(prometheus.source).toMatchObject({
      lagSeconds: scrapeIntervalSeconds,
      windowSeconds,
    });
    await prometheus.read();
    expect(prometheus.requests[0].query.get('query')).toContain(
      `[${windowSeconds}s]`,
    );
  },
);

it.each([
  [{ preset: 'envoy' }, 'preset'],
  [{ windowSeconds: 20 }, 'windowSeconds'],
  [{ labels: { service: 'a.b' } }, 'labels.service'],
  [{ serviceName: '{app}' }, 'serviceName'],
  [{ queries: { requestRate: 'a' } }, 'queries.series'],
  [{ queries: { ...queries, p99Ms: '{{service}}' } }, 'queries.p99Ms'],
])('names the field of the bad configuration %j', async (config, field) => {
  await expect(prometheusThat([], config)).rejects.toThrow(`'${field}'`);
});
