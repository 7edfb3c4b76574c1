import { ConfigReader } from '@backstage/config';
import { peerOf } from '../../../__testUtils__/peerOf';
import { standIn } from '../../../__testUtils__/standIn';
import { PrometheusSignalSource } from './PrometheusSignalSource';

// A real server runs the queries in test/applications/stores.test.ts. These are the answers that it is hard to make one give.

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
    Array.isArray(answer)
      ? ({ query }) =>
          vectorOf(query.get('query').includes('hits') ? answer : [])
      : answer,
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

const ownFresh = ['queries.series', 1];

it.each([
  ['empty', [], {}, 'no series and no scrape that names cart'],
  [
    'stale',
    [
      ['queries.series', 200],
      ['queries.requestRate', 5],
    ],
    { queries },
    '200 s old',
  ],
  ['without a rate', [ownFresh], { queries }, 'no rate for cart'],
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

it('takes warnings about the query itself, however many, for no partial answer', async () => {
  const warnings = [
    'PromQL info: it might not be a counter',
    '3 more warning annotations omitted',
  ];
  const prometheus = await prometheusThat(
    ({ query }) => ({
      ...vectorOf(
        query.get('query').includes('hits')
          ? [ownFresh, ['queries.requestRate', 5]]
          : [],
      ),
      warnings,
    }),
    { queries },
  );
  expect(await prometheus.read()).toMatchObject({
    requestRate: 5,
    errorRate: 0,
  });
});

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
  ['partial answer', () => ({ ...vectorOf([]), warnings: ['store down'] }), {}],
  ['storage nodes', () => ({ ...vectorOf([]), isPartial: true }), {}],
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

it('asks for 200 services in queries that VictoriaMetrics takes, with the matchers on every selector', async () => {
  const { source, requests } = await prometheusThat([], {
    matchers: { cluster: 'a"b' },
  });
  const services = Array.from({ length: 200 }, (_, index) =>
    peerOf(`a-rather-long-name.${index}`),
  );
  await source.watch({ services }).read(signal);
  const asked = requests.slice(1).map(({ query }) => query.get('query'));
  expect(asked.join()).toContain('name\\\\.199');
  expect(Math.max(...asked.map(query => query.length))).toBeLessThan(16_384);
  expect(
    asked
      .flatMap(query => query.split(/ or | and /))
      .filter(part => part.includes('{') && !part.includes('cluster=~"a\\"b"')),
  ).toEqual([]);
  expect(new Set(requests.map(({ query }) => query.get('nocache')))).toEqual(
    new Set(['1']),
  );
});

it.each([
  [1, 5],
  [15, 38],
  [30, 75],
])(
  'gives own queries at a scrape interval of %i s a window of %i s',
  async (scrapeIntervalSeconds, windowSeconds) => {
    const prometheus = await prometheusThat([], {
      scrapeIntervalSeconds,
      queries,
    });
    expect(prometheus.source).toMatchObject({
      lagSeconds: scrapeIntervalSeconds,
      windowSeconds,
    });
    await prometheus.read();
    expect(
      prometheus.requests.map(({ query }) => query.get('query')).join(),
    ).toContain(`[${windowSeconds}s]`);
  },
);

it.each([
  [{ preset: 'envoy' }, 'preset'],
  [{ windowSeconds: 20, queries }, 'windowSeconds'],
  [{ labels: { service: 'a b' } }, 'labels.service'],
  [{ serviceName: '{app}' }, 'serviceName'],
  [{ queries: { requestRate: 'a' } }, 'queries.series'],
  [{ queries: { ...queries, p99Ms: '{{service}}' } }, 'queries.p99Ms'],
])('names the field of the bad configuration %j', async (config, field) => {
  await expect(prometheusThat([], config)).rejects.toThrow(`'${field}'`);
});
