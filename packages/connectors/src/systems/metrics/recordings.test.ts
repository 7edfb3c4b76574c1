// Pages that real libraries and programs served, with what was sent to them in between. See test/applications/record.ts.
import { standIn } from '../../__testUtils__/standIn';
import { recorded, watchPages } from '../../signals/__testUtils__/watchPages';

const total = (sent, isCounted = _ => true) =>
  sent.filter(isCounted).reduce((sum, { count }) => sum + count, 0);
const isFailure = ({ status }) => status >= 500;
const isTraffic = ({ route }) => !route.endsWith('/health');

async function replay(name, replica = 'web-0', others = {}) {
  const pages = { [replica]: recorded(`${name}/before.txt`), ...others };
  const watching = await watchPages(pages);
  pages[replica] = recorded(`${name}/after.txt`);
  await watching.read();
  return { ...watching, sent: JSON.parse(recorded(`${name}/sent.json`)) };
}

describe.each([
  ['spring', 'http_server_requests_seconds_count', 'GET /purchase', false],
  ['flask', 'flask_http_request_duration_seconds_count', 'GET /purchase', true],
  ['fastapi', 'http_requests_total', 'GET /purchase', true],
  [
    'opentelemetry',
    'http_server_request_duration_count',
    'GET /purchase',
    true,
  ],
  ['grpc', 'grpc_server_handled_total', 'shop.Shop/Purchase', false],
  ['home-made', 'till_visits', '/purchase', true],
])('%s', (name, counter, purchase, hasBuckets) => {
  it('is counted to the request, by route, without health checks and scrapes', async () => {
    const { tallyOf, signalOf, sent } = await replay(name);
    const traffic = sent.filter(isTraffic);
    expect(signalOf('web', { web: total(traffic) })).toMatchObject({
      state: 'measured',
      metrics: [{ counter }],
      confirmation: { sent: total(traffic), counted: total(traffic) },
    });
    const { requests, failures, unknown, routes } = tallyOf('web');
    expect([requests, failures, unknown]).toEqual([
      total(traffic),
      total(sent, isFailure),
      0,
    ]);
    expect(routes.get(purchase)).toMatchObject({ requests: 31, failures: 6 });
  });

  it(`has latencies ${
    hasBuckets
      ? 'in the right unit'
      : 'that decide nothing, since it has no buckets'
  }`, async () => {
    const { latencies } = (await replay(name)).tallyOf('web');
    // Three requests took 700 ms.
    expect([latencies.slowerThan(500), latencies.slowerThan(1000)]).toEqual([
      hasBuckets ? 3 : 0,
      0,
    ]);
    expect(latencies.percentile(0.99).range?.overMs).toBe(
      hasBuckets ? 500 : undefined,
    );
  });

  it('is found although it had served nothing when the watch began', async () => {
    const pages = { 'web-0': recorded(`${name}/idle.txt`) };
    const { read, signalOf, tallyOf } = await watchPages(pages);
    expect(signalOf('web').state).not.toBe('measured');
    pages['web-0'] = recorded(`${name}/after.txt`);
    await read();
    expect(signalOf('web', { web: 100 })).toMatchObject({
      state: 'measured',
      metrics: [{ counter }],
    });
    expect(tallyOf('web').failures).toBe(11);
  });
});

it("counts Flask's paths that differ by an id as one route", async () => {
  expect(
    (await replay('flask')).tallyOf('web').routes.get('GET /products/{id}')
      .requests,
  ).toBe(60);
});

it('counts all that express-prom-bundle does, which names no route', async () => {
  const { tallyOf, signalOf, sent } = await replay('express');
  expect(signalOf('web').metrics).toMatchObject([
    { statusLabels: ['status_code'], routeLabels: [] },
  ]);
  expect(tallyOf('web')).toMatchObject({ requests: total(sent), failures: 11 });
  expect(tallyOf('web').latencies.percentile(0.99).range).toEqual({
    overMs: 300,
    atMostMs: 1500,
  });
});

it.each(['spring', 'opentelemetry'])(
  "reads the path from %s's client metrics",
  async name => {
    const pages = { 'web-0': recorded(`${name}/before.txt`) };
    const to = {
      service: {
        id: 'cart',
        annotations: { 'faultline/host': '127.0.0.1:80' },
      },
    };
    const { read, tallyOf, confirm } = await watchPages(pages, {
      request: { path: { from: [{ service: 'web' }], to } },
    });
    pages['web-0'] = recorded(`${name}/after.txt`);
    await read();
    expect(confirm().path.peerLabel).toMatch(/client_name|server_address/);
    expect(tallyOf('path').failures).toBe(8);
  },
);

it("finds HotROD's own metric by its shape, and its unit by its bounds", async () => {
  const { tallyOf, signalOf } = await replay('hotrod-frontend');
  expect(signalOf('web').metrics).toMatchObject([
    {
      counter: 'hotrod_http_requests_total',
      histogram: 'hotrod_request_latency',
      routeLabels: ['endpoint'],
    },
  ]);
  expect(tallyOf('web')).toMatchObject({ requests: 28, failures: 4 });
  expect(tallyOf('web').routes.get('/dispatch')).toMatchObject({
    requests: 18,
    failures: 4,
  });
  expect(
    tallyOf('web').latencies.percentile(0.95).range.overMs,
  ).toBeGreaterThanOrEqual(250);
});

it("takes Gitea's page for no count of requests, and never for an idle service", async () => {
  const { signalOf, read, check } = await replay('gitea');
  expect(signalOf('web')).toMatchObject({
    state: 'unrecognised',
    mayAppear: true,
  });
  expect((await read()).services.web).toBeNull();
  expect(await check()).toMatchObject({
    passed: false,
    remedy: expect.stringContaining('proxy'),
  });
});

it("reads Gitea from Traefik's page, whatever becomes of its own", async () => {
  const { tallyOf, signalOf, sent } = await replay(
    'gitea-traefik',
    'traefik-0',
    { 'gitea-0': new Error('ECONNRESET') },
  );
  for (const id of ['gitea', 'traefik']) {
    expect(signalOf(id)).toMatchObject({
      state: 'measured',
      metrics: [{ writer: 'Traefik' }],
    });
    expect(tallyOf(id)).toMatchObject({ requests: total(sent), failures: 9 });
  }
});

it("does not take gunicorn's workers at face value, with or without their start times", async () => {
  for (const spoil of [
    page => page,
    page => page.replace(/^process_start.*$/m, ''),
  ]) {
    const pageAt = index =>
      spoil(recorded(`gunicorn/page-${String(index).padStart(2, '0')}.txt`));
    const pages = { 'web-0': pageAt(1) };
    const { read, signalOf } = await watchPages(pages);
    for (let index = 2; index <= 12; index++) {
      pages['web-0'] = pageAt(index);
      await read();
    }
    expect(signalOf('web', { web: 20 })).toMatchObject({
      state: 'unrecognised',
      remedy: expect.stringContaining('multiprocess'),
    });
  }
});

describe("the Collector's span metrics", () => {
  async function watchCollector(first) {
    let page = recorded(`span-metrics/${first}.txt`);
    const { url } = await standIn((_, response) => response.end(page));
    const path = {
      from: [{ service: 'front' }],
      to: { service: { id: 'back', annotations: {} } },
      isOnlyCallee: true,
    };
    const watching = await watchPages(
      {},
      { config: { url }, services: ['front', 'back'], request: { path } },
    );
    const flush = async (text, seconds = 60) => {
      for (let second = 0; second < seconds; second += 10) {
        if (second === seconds - 10) page = text;
        await watching.read(10);
      }
    };
    return { ...watching, flush };
  }

  it('count server spans only, and book a flush to the minute before it', async () => {
    const { flush, tallyOf, countsOf, since, confirm } = await watchCollector(
      'before',
    );
    await flush(recorded('span-metrics/after.txt'), 20);
    const sent = JSON.parse(recorded('span-metrics/sent.json'));
    for (const id of ['front', 'back'])
      expect(tallyOf(id)).toMatchObject({
        requests: total(sent[id], isTraffic),
        failures: total(sent[id], isFailure),
      });
    expect(tallyOf('path').failures).toBe(6);
    expect(countsOf('back').at(-1).start).toBeLessThanOrEqual(since - 40_000);
    expect(confirm()).toMatchObject({
      waitingFor: expect.any(String),
      timing: { lagSeconds: 70 },
    });
  });

  it('give the counts that a first flush withholds to both flushes', async () => {
    const { flush, countsOf, signalOf, since } = await watchCollector('idle');
    expect(signalOf('front')).toMatchObject({
      state: 'unrecognised',
      mayAppear: true,
    });
    await flush(recorded('span-metrics/first-flush.txt'));
    await flush(recorded('span-metrics/after.txt'));
    signalOf('front');
    expect(
      countsOf('front').map(({ start, end }) => [start - since, end - since]),
    ).toEqual([[0, 120_000]]);
  });

  it("book a new series' failures to the flush that first showed it as 0", async () => {
    const { flush, countsOf, signalOf, since } = await watchCollector('before');
    const after = recorded('span-metrics/after.txt');
    await flush(after.replace(/(STATUS_CODE_ERROR.*) [\d.]+$/gm, '$1 0'));
    await flush(after);
    signalOf('back');
    expect(
      countsOf('back').filter(({ routes }) =>
        routes.some(route => route.failures),
      ),
    ).toMatchObject([
      {
        start: since,
        end: since + 120_000,
        overlaps: true,
        routes: [{ route: 'GET /broken', failures: 9 }],
      },
    ]);
  });
});
