import { ConfigReader } from '@backstage/config';
import { Gauge, Histogram, Registry } from 'prom-client';
import { peerOf } from '../../__testUtils__/peerOf';
import { MetricsSignalSource } from './MetricsSignalSource';

const signal = new AbortController().signal;

function replica() {
  const registry = new Registry();
  const histogram = (name, buckets, ...labelNames) =>
    new Histogram({
      name,
      help: name,
      buckets,
      labelNames,
      registers: [registry],
    });
  const server = histogram(
    'http_server_request_duration_seconds',
    [0.1, 1],
    'http_response_status_code',
    'http_route',
  );
  const older = histogram(
    'http_server_duration_milliseconds',
    [100, 1000],
    'http_status_code',
  );
  const client = histogram(
    'http_client_request_duration_seconds',
    [0.1, 1],
    'server_address',
    'http_response_status_code',
    'error_type',
  );
  const grpc = histogram(
    'rpc_server_duration_milliseconds',
    [100, 1000],
    'rpc_grpc_status_code',
  );
  const repeat = (count, observe) =>
    Array.from({ length: count }).forEach(observe);
  return {
    serve: (count, status = 200) =>
      repeat(count, () =>
        server.labels(String(status), '/a/{id} "b"').observe(0.05),
      ),
    serveOlder: count => repeat(count, () => older.labels('200').observe(50)),
    serveGrpc: (count, code) =>
      repeat(count, () => grpc.labels(String(code)).observe(500)),
    call: (count, peer, status, error = '') =>
      repeat(count, () => client.labels(peer, status, error).observe(0.5)),
    lag: () =>
      new Gauge({
        name: 'messaging_consumer_lag',
        help: 'Lag.',
        registers: [registry],
      }),
    get: async () => ({ status: 200, body: await registry.metrics() }),
  };
}

const dead = { get: () => Promise.reject(new Error('ECONNREFUSED')) };
let now;
let replicas;

beforeEach(() => {
  now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  replicas = { 'cart-0': replica(), 'web-0': replica() };
});
afterEach(() => jest.restoreAllMocks());

const peer = id =>
  peerOf(id, {
    replicas: Object.keys(replicas).filter(name => name.startsWith(id)),
  });
const sourceOf = (config = {}) =>
  new MetricsSignalSource(new ConfigReader(config), {
    find: async ({ id }) => peer(id).deployment,
    get: (request, timeout) => (replicas[request.replica] ?? dead).get(timeout),
  });

/** Gives a function that lets seconds pass, and reads. */
async function watch() {
  const services = [peer('cart'), peer('web')];
  const watching = sourceOf().watch({
    services,
    path: { from: [services[1].deployment], to: services[0] },
  });
  now += 1;
  const first = watching.read(signal);
  await new Promise(resolve => setTimeout(resolve, 100));
  now += 1000;
  await first;
  return (seconds = 1) => {
    now += seconds * 1000;
    return watching.read(signal);
  };
}

it('passes an idle service, and reads no traffic rather than health', async () => {
  expect(
    await sourceOf().check({ services: [peer('cart')] }, signal),
  ).toMatchObject([{ passed: true }]);
  const { services, path } = await (await watch())();
  expect(services.cart).toEqual({
    requestRate: 0,
    errorRate: null,
    p95Ms: null,
    p99Ms: null,
    ageSeconds: 0,
  });
  expect(path).toBeNull();
});

it('counts only the window, across replicas, with no 5xx series as no errors', async () => {
  replicas['cart-1'] = replica();
  replicas['cart-1'].serve(1000);
  const read = await watch();
  replicas['cart-0'].serve(10);
  replicas['cart-1'].serve(10, 404);
  expect((await read()).services.cart).toMatchObject({
    requestRate: 10,
    errorRate: 0,
    p95Ms: 95,
  });
  replicas['cart-0'].serve(20, 503);
  expect((await read()).services.cart.errorRate).toBeCloseTo(0.5);
  await read(5);
  expect((await read()).services.cart.requestRate).toBe(0);
});

it('counts gRPC status, and a request under two spellings once', async () => {
  const read = await watch();
  const cart = replicas['cart-0'];
  cart.serve(10);
  cart.serveOlder(10);
  cart.serveGrpc(5, 5);
  cart.serveGrpc(5, 14);
  expect((await read()).services.cart).toMatchObject({
    requestRate: 10,
    errorRate: 0.25,
    p95Ms: 910,
  });
});

it('reads the faulted path as its caller sees it', async () => {
  const read = await watch();
  const web = replicas['web-0'];
  web.call(4, 'cart.shop', '200');
  web.call(2, 'cart', '429', '429');
  web.call(2, 'cart', '', 'timeout');
  web.call(50, 'cart-store', '200');
  expect((await read()).path).toMatchObject({
    requestRate: 4,
    errorRate: 0.5,
    p95Ms: 955,
  });
});

it('handles counters that were reset by a restart', async () => {
  replicas['cart-0'].serve(100);
  replicas['cart-0'].serve(5, 500);
  const read = await watch();
  replicas['cart-0'] = replica();
  replicas['cart-0'].serve(4);
  replicas['cart-0'].serve(6, 500);
  expect((await read()).services.cart).toMatchObject({
    requestRate: 5,
    errorRate: 0.6,
  });
});

it('goes dark with a dead replica, and finds its replacement', async () => {
  const read = await watch();
  delete replicas['cart-0'];
  expect((await read(2)).services.cart.ageSeconds).toBe(2);
  expect((await read(4)).services).toMatchObject({
    cart: null,
    web: { requestRate: 0 },
  });
  replicas['cart-9'] = replica();
  await read();
  await read();
  replicas['cart-9'].serve(7);
  expect((await read()).services.cart.requestRate).toBe(7);
});

it('does not wait for a replica that hangs, or ask it again', async () => {
  const read = await watch();
  const get = jest.fn(() => new Promise(() => {}));
  replicas['cart-0'] = { get };
  await read();
  expect((await read(5)).services).toMatchObject({
    cart: null,
    web: { ageSeconds: 0 },
  });
  expect(get).toHaveBeenCalledTimes(1);
});

it('throws when nothing answers', async () => {
  const read = await watch();
  replicas = { 'cart-0': dead, 'web-0': dead };
  await expect(read(6)).rejects.toThrow('ECONNREFUSED');
});

it('reads queue lag, and NaN as unknown', async () => {
  const read = await watch();
  const lag = replicas['cart-0'].lag();
  lag.set(12);
  expect((await read()).services.cart.queueLag).toBe(12);
  lag.set(NaN);
  expect((await read()).services.cart.queueLag).toBeNull();
});

it.each(['NaN', '+Inf'])('reads a count of %s as missing', async value => {
  const read = await watch();
  const body = `http_server_request_duration_seconds_count ${value}\n`;
  replicas['cart-0'] = { get: async () => ({ status: 200, body }) };
  expect((await read()).services.cart).toBeNull();
});

it.each([
  [404, '', 'HTTP 404'],
  [200, '', 'not a page of Prometheus metrics'],
  [200, '<html>\nSign in\n</html>', 'not a page of Prometheus metrics'],
  [
    200,
    '# TYPE a gauge\nhttp_server_request_duration_seconds_count{a="',
    'not a page of Prometheus metrics',
  ],
])('fails its check on %i %j', async (status, body, message) => {
  replicas['cart-0'] = { get: async () => ({ status, body }) };
  expect(
    await sourceOf().check({ services: [peer('cart')] }, signal),
  ).toMatchObject([
    {
      passed: false,
      message: expect.stringContaining(message),
      remedy: expect.any(String),
    },
  ]);
});
