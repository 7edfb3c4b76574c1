import fc from 'fast-check';
import { watchPages } from '../../signals/__testUtils__/watchPages';

const HTTP = 'http_server_request_duration_seconds_count';
const served = (good, bad = 0, name = HTTP) =>
  `${name}{http_route="/a/{id} \\"b\\"",http_response_status_code="200"} ${good}\n${
    bad
      ? `${name}{http_route="/a",http_response_status_code="503"} ${bad}\n`
      : ''
  }`;
const startedAt = ms => `process_start_time_seconds ${ms / 1000}\n`;

it('reads a recognised counter that stands still as idle, and not as healthy', async () => {
  const { read, check, signalOf } = await watchPages({ 'cart-0': served(7) });
  expect((await read()).services.cart).toMatchObject({
    requestRate: 0,
    errorRate: null,
    p99Ms: null,
  });
  expect(signalOf('cart').state).toBe('idle');
  expect(await check()).toMatchObject({ passed: true });
});

it('counts only the window, across replicas, with no 5xx series as no errors', async () => {
  const pages = { 'cart-0': served(0), 'cart-1': served(1000) };
  const { read } = await watchPages(pages);
  await read(10);
  await read(5);
  Object.assign(pages, { 'cart-0': served(25), 'cart-1': served(1025) });
  expect((await read(5)).services.cart).toMatchObject({
    requestRate: 10,
    errorRate: 0,
  });
  pages['cart-0'] = served(25, 50);
  expect((await read()).services.cart).toMatchObject({
    errorRate: 0.5,
    requests: 100,
    failures: 50,
  });
  expect((await read(5)).services.cart.requestRate).toBe(0);
});

it('adds up protocols, and counts a request under two spellings once', async () => {
  const page = times =>
    `${served(
      10 * times,
    )}http_server_duration_milliseconds_count{http_status_code="200"} ${
      10 * times
    }
    rpc_server_call_duration_seconds_count{rpc_response_status_code="NOT_FOUND"} ${
      5 * times
    }
    rpc_server_call_duration_seconds_count{rpc_response_status_code="UNAVAILABLE"} ${
      5 * times
    }`;
  const pages = { 'cart-0': page(1) };
  const { read, tallyOf } = await watchPages(pages);
  pages['cart-0'] = page(2);
  await read();
  expect(tallyOf('cart')).toMatchObject({ requests: 20, failures: 5 });
});

it('reads the faulted path as its caller sees it', async () => {
  const pages = { 'web-0': served(0), 'cart-0': served(0) };
  const { read, tallyOf } = await watchPages(pages);
  pages['web-0'] += [
    'server_address="cart.shop",http_response_status_code="200"} 4',
    'server_address="cart",http_response_status_code="429",error_type="429"} 2',
    'server_address="cart",error_type="timeout"} 2',
    'server_address="cart-store",http_response_status_code="200"} 50',
  ]
    .map(line => `http_client_request_duration_seconds_count{${line}`)
    .join('\n');
  expect((await read()).path.errorRate).toBe(0.5);
  expect(tallyOf('path').requests).toBe(8);
});

it('counts every request once through any restarts, where the page tells of them', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(
        fc.record({
          good: fc.nat(500),
          bad: fc.nat(5),
          restarts: fc.boolean(),
        }),
        { maxLength: 8 },
      ),
      async steps => {
        const pages = { 'cart-0': served(900, 9) + startedAt(1e12) };
        const { read, tallyOf, since } = await watchPages(pages);
        let counts = { good: 900, bad: 9, start: 1e12 };
        for (const [index, { good, bad, restarts }] of steps.entries()) {
          if (restarts)
            counts = { good: 0, bad: 0, start: since + 2000 * index + 500 };
          counts = {
            ...counts,
            good: counts.good + good,
            bad: counts.bad + bad,
          };
          pages['cart-0'] =
            served(counts.good, counts.bad) + startedAt(counts.start);
          await read(2);
        }
        expect(tallyOf('cart')).toMatchObject({
          requests: steps.reduce((sum, { good, bad }) => sum + good + bad, 0),
          failures: steps.reduce((sum, { bad }) => sum + bad, 0),
        });
      },
    ),
    { seed: 20261231, numRuns: 60 },
  ));

it('takes one fall of the counters for a restart', async () => {
  const pages = { 'cart-0': served(100, 5) };
  const { read, tallyOf } = await watchPages(pages);
  pages['cart-0'] = served(4, 6);
  await read();
  expect(tallyOf('cart')).toMatchObject({ requests: 10, failures: 6 });
});

it('goes dark with a dead replica, and finds its replacement', async () => {
  const pages = { 'cart-0': served(0), 'web-0': served(0) };
  const { read } = await watchPages(pages);
  delete pages['cart-0'];
  expect((await read(2)).services.cart.ageSeconds).toBe(2);
  expect((await read(4)).services).toMatchObject({
    cart: null,
    web: { requestRate: 0 },
  });
  pages['cart-9'] = served(0);
  await read();
  await read();
  pages['cart-9'] = served(7);
  expect((await read()).services.cart).toMatchObject({
    requests: 7,
    errorRate: 0,
  });
});

it('does not take a service at its word while only some of its replicas answer', async () => {
  const { read, signalOf } = await watchPages({
    'cart-0': served(0),
    'cart-1': new Error('ECONNREFUSED'),
  });
  expect((await read()).services.cart.partial).toBe(true);
  expect(signalOf('cart')).toMatchObject({
    state: 'stale',
    blocks: true,
    message: expect.stringMatching(
      /^Only 1 of the 2 ready replicas of cart .*ECONNREFUSED/,
    ),
  });
});

it('does not wait for a replica that hangs, or ask it again', async () => {
  const pages = { 'cart-0': served(0), 'web-0': served(0) };
  const { read } = await watchPages(pages);
  const hang = (pages['cart-0'] = jest.fn(() => new Promise(() => {})));
  await read();
  expect((await read(4)).services).toMatchObject({
    cart: null,
    web: { requestRate: 0 },
  });
  expect(hang).toHaveBeenCalledTimes(1);
});

it("finds Spring's page, and seldom asks a service that has none", async () => {
  const none = jest.fn(() => ({ status: 404, body: '' }));
  const spring = path =>
    path === '/actuator/prometheus' ? { status: 200, body: served(1) } : none();
  const { read, signalOf } = await watchPages({
    'web-0': spring,
    'cart-0': none,
  });
  const tries = none.mock.calls.length;
  await read();
  expect(none).toHaveBeenCalledTimes(tries);
  expect(signalOf('web').state).toBe('idle');
  expect(signalOf('cart')).toMatchObject({
    state: 'unrecognised',
    message: expect.stringMatching(
      /serves no metrics: each of .* answered HTTP 404\.$/,
    ),
  });
});

it("reads a consumer's queue lag, and NaN as unknown", async () => {
  const pages = {
    'cart-0': 'kafka_consumer_fetch_manager_records_lag_max{client_id="a"} 12',
  };
  const { read } = await watchPages(pages);
  expect((await read()).services.cart).toMatchObject({
    queueLag: 12,
    errorRate: null,
    partial: true,
  });
  pages['cart-0'] = 'messaging_consumer_lag NaN';
  expect((await read()).services.cart.queueLag).toBeNull();
});

it.each([
  [['mail', 'sms'], 7],
  [[], 1007],
  [['misspelt'], undefined],
])(
  "adds up a broker's queues %j for a drilled consumer",
  async (queues, total) => {
    const page = Object.entries({ mail: 3, sms: 4, dead: 1000 })
      .map(
        ([queue, count]) =>
          `rabbitmq_queue_messages{queue="${queue}"} ${count}`,
      )
      .join('\n');
    const { read } = await watchPages(
      { 'cart-0': page },
      { request: { consumer: { broker: 'cart', queues } } },
    );
    expect((await read()).services.cart?.queueLag).toBe(total);
  },
);

describe("the baseline's own requests", () => {
  const page = second =>
    `lookups_total{result="ok"} ${30 * second}\nsales_total{result="ok"} ${
      10 * second
    }\n${served(second)}`;

  async function watchUnderLoad(options?) {
    const pages = { 'web-0': page(0) };
    const watching = await watchPages(pages, options);
    for (let second = 1; second <= 8; second++) {
      pages['web-0'] = page(second);
      await watching.read();
    }
    return watching;
  }

  it('pick the counter that moves as they do, over a known name that does not', async () => {
    expect((await watchUnderLoad()).signalOf('web', { web: 10 })).toMatchObject(
      {
        state: 'measured',
        metrics: [{ counter: 'sales_total' }],
      },
    );
  });

  it('leave a service unread where no counter holds them', async () => {
    expect(
      (await watchUnderLoad()).signalOf('web', { web: 100 }),
    ).toMatchObject({
      state: 'unrecognised',
      message: `${HTTP} of web counted 4 requests while the baseline sent it 400.`,
    });
  });

  it("follow an owner's correction, and check it too", async () => {
    const correction = {
      counter: 'lookups_total',
      statusLabel: 'result',
      failureValues: ['ok'],
    };
    const { signalOf, tallyOf } = await watchUnderLoad({
      request: { corrections: { web: correction } },
    });
    expect(signalOf('web', { web: 30 })).toMatchObject({
      state: 'measured',
      correction,
    });
    expect(tallyOf('web').failures).toBe(240);
    expect(signalOf('web', { web: 300 }).state).toBe('unrecognised');
  });
});

it.each([
  [`${HTTP}{status="200"} NaN`, 'no fresh value that is a number'],
  [`${HTTP}{status="200"} +Inf`, 'no fresh value that is a number'],
  [`${HTTP}{status="purple"} 5`, 'no label of it tells a failure'],
  ['up 1', 'is recognised as a count'],
  ['', 'not a page of Prometheus metrics'],
  ['<html>\nSign in\n</html>', 'not a page of Prometheus metrics'],
  [`# TYPE a gauge\n${HTTP}{a="`, 'not a page of Prometheus metrics'],
])('fails its check on the page %j', async (page, message) => {
  expect(await (await watchPages({ 'cart-0': page })).check()).toMatchObject({
    passed: false,
    message: expect.stringContaining(message),
    remedy: expect.stringMatching(/\w/),
  });
});
