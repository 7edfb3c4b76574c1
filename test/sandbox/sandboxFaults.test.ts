import { describeRunnerConformance } from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { RunningSandbox, startSandbox } from '../support/sandbox';
import {
  call,
  driveSandbox,
  SandboxDriver,
  signal,
  untilHealthy,
} from './sandboxDriver';

let sandbox: RunningSandbox;
let driver: SandboxDriver;

beforeAll(async () => {
  sandbox = await startSandbox({
    services: [
      'frontend',
      'cart',
      'cart-store',
      'product-catalog',
      'recommendation',
      'currency',
      'checkout',
      'payment',
    ],
    replicas: { 'product-catalog': 1 },
  });
  driver = await driveSandbox(sandbox);
});
afterAll(() => sandbox?.stop());

const carts = () => `${sandbox.urls.cart}/carts/a`;
const products = () => `${sandbox.urls['product-catalog']}/products`;
const quote = () => `${sandbox.urls.checkout}/quote`;
const statusOf = async (url: string) => (await call(url)).status;
const replicasOf = async (id: string) =>
  (await driver.peer(id)).deployment.replicas;

describe.each([
  {
    name: 'an HTTP edge',
    aim: { service: 'frontend', dependency: 'product-catalog' },
    url: () => sandbox.url,
    otherCaller: () => `${sandbox.urls.recommendation}/recommendations`,
    timedOut: 'timeout',
    cutOff: 'connection',
  },
  {
    name: 'an open gRPC connection',
    aim: { service: 'product-catalog', dependency: 'currency' },
    url: products,
    otherCaller: quote,
    timedOut: 'DEADLINE_EXCEEDED',
    cutOff: 'UNAVAILABLE|DEADLINE_EXCEEDED',
  },
])('on $name', ({ aim, url, otherCaller, timedOut, cutOff }) => {
  beforeEach(() => untilHealthy(url()));

  it('latency delays calls until it is removed', async () => {
    const fault = { type: 'latency', latencyMs: 300 };
    const seen = await driver.withFault(fault, aim, async () => {
      await untilHealthy(url());
      expect((await call(url())).ms).toBeGreaterThan(295);
    });
    expect(seen.hits).toBeGreaterThanOrEqual(2);
    await waitFor('a quick call', async () => (await call(url())).ms < 295);
  });

  it.each([
    ['connection-timeout', timedOut],
    ['partition', cutOff],
    ['dns-failure', cutOff],
  ])('%s fails only this caller, until it is removed', async (type, cause) => {
    const seen = await driver.withFault({ type }, aim, async () => {
      expect(await call(url())).toMatchObject({
        status: 500,
        body: expect.stringMatching(`${aim.dependency} failed: (${cause})`),
      });
      await untilHealthy(otherCaller());
    });
    expect(seen.hits).toBeGreaterThan(0);
    await untilHealthy(url());
  });
});

describe('a network fault', () => {
  it('on one replica leaves the other alone', async () => {
    const aim = { service: 'frontend', dependency: 'cart', count: 1 };
    await driver.withFault({ type: 'partition' }, aim, async hits => {
      const url = `${sandbox.url}/cart`;
      const statuses = [await statusOf(url), await statusOf(url)];
      expect(statuses.sort()).toEqual([200, 500]);
      expect(await hits()).toBe(1);
    });
  });

  it('on a service answers a share of the calls into it', async () => {
    const body = '{"error":"slow down"}';
    const fault = { type: 'http-error', status: 429, percent: 50, body };
    const aim = { service: 'cart' };
    await driver.withFault(
      { ...fault, retryAfterSeconds: 7 },
      aim,
      async hits => {
        const replies = [];
        for (let sent = 0; sent < 40; sent++) replies.push(await call(carts()));
        const refused = replies.filter(({ status }) => status === 429);
        expect(refused.length).toBeLessThan(40);
        expect(refused[0].body).toBe(body);
        expect(refused[0].headers.get('retry-after')).toBe('7');
        expect(await hits()).toBe(refused.length);
      },
    );
    for (let sent = 0; sent < 20; sent++)
      expect(await statusOf(carts())).not.toBe(429);
  });

  it('cuts a service off from what it calls, not from its callers', async () => {
    await driver.withFault(
      { type: 'partition' },
      { service: 'cart' },
      async () =>
        expect((await call(carts())).body).toContain('cart-store failed'),
    );
    await untilHealthy(carts());
  });

  it('lets the calls that it holds go on when it is removed', async () => {
    let held;
    const fault = { type: 'connection-timeout' };
    await driver.withFault(fault, { service: 'payment' }, hits => {
      held = statusOf(`${sandbox.urls.payment}/methods`);
      return waitFor('the call to be held', hits);
    });
    expect(await held).toBe(200);
  });

  it("exhausts the pool of a store's caller", async () => {
    const aim = { service: 'cart', dependency: 'cart-store' };
    await driver.withFault({ type: 'connection-timeout' }, aim, async () => {
      const calls = Array.from({ length: 12 }, () => call(carts()));
      const bodies = (await Promise.all(calls)).map(({ body }) => body);
      expect(bodies.join()).toContain('pool_exhausted');
    });
    await untilHealthy(carts());
  });
});

describe('a process fault', () => {
  const aim = { service: 'payment' };
  const methods = () => `${sandbox.urls.payment}/methods`;
  beforeEach(() => untilHealthy(methods()));

  it('pod-kill takes a replica, then its replacement, and no more', async () => {
    const names = new Set([(await replicasOf('payment'))[0].name]);
    let failures = 0;
    const fault = { type: 'pod-kill', times: 2, intervalSeconds: 1 };
    const seen = await driver.withFault(fault, aim, () =>
      waitFor('a third replica to be ready', async () => {
        if ((await statusOf(methods())) === 0) failures++;
        const [{ name, ready }] = await replicasOf('payment');
        return names.add(name).size === 3 && ready;
      }),
    );
    expect(failures).toBeGreaterThan(0);
    expect(seen.evidence.match(/payment-\w+/g)).toEqual([...names].slice(0, 2));
    await untilHealthy(methods());
  });

  it('container-kill restarts the same replica, which loses its memory', async () => {
    const body = '{"productId":"mug"}';
    await untilHealthy(`${carts()}/items`, { method: 'POST', body });
    expect((await call(carts())).body).toContain('mug');
    const [{ name }] = await replicasOf('cart-store');
    await driver.withFault(
      { type: 'container-kill' },
      { service: 'cart-store' },
      () => untilHealthy(carts()),
    );
    expect((await call(carts())).body).toBe('{"items":[]}');
    expect(await replicasOf('cart-store')).toEqual([
      { name, ready: true, restarts: 1 },
    ]);
  });

  it('pod-failure keeps a replica down until it is removed', async () => {
    await driver.withFault({ type: 'pod-failure' }, aim, async () => {
      // A replica that was only killed, and later, is back first.
      await driver.withFault(
        { type: 'pod-kill' },
        { service: 'currency' },
        () => untilHealthy(products()),
      );
      expect(await statusOf(methods())).toBe(0);
      expect((await call(quote())).status).toBe(500);
    });
    await untilHealthy(quote());
  });
});

it.each([
  ['cpu-stress', { service: 'cart' }, 'whole machine'],
  ['memory-pressure', { service: 'cart' }, 'whole machine'],
  ['disk-fill', { service: 'cart' }, 'whole machine'],
  ['packet-loss', { service: 'cart' }, 'not packets'],
  ['http-error', { service: 'currency' }, 'gRPC'],
  ['http-error', { service: 'checkout', dependency: 'currency' }, 'gRPC'],
  ['latency', { service: 'cart', dependency: 'payment' }, 'makes no calls'],
  ['partition', { service: 'payment' }, 'calls nothing'],
  ['pod-kill', { service: 'cart', dependency: 'cart-store' }, 'not at an edge'],
])('neither offers nor injects %s on %j', async (type, aim, reason) => {
  const { runner } = driver;
  const request = await driver.request({ type }, aim);
  expect(await runner.whyNot(request, signal)).toContain(reason);
  const { state } = await runner.prepare(request, signal);
  await expect(runner.inject(state, signal)).rejects.toThrow(reason);
});

describeRunnerConformance(
  'The sandbox runner',
  { ownDeadlineSeconds: 3 },
  async () => {
    const { url, token } = sandbox.environmentConfig;
    const headers = { authorization: `Bearer ${token}` };
    const faultOn = async (service: string, target: string) => ({
      request: await driver.request(
        { type: 'http-error', status: 503, percent: 100 },
        { service },
      ),
      isFelt: async () => (await statusOf(target)) === 503,
    });
    return {
      createRunner: async () => (await driveSandbox(sandbox)).runner,
      faults: [
        await faultOn('cart', carts()),
        await faultOn('product-catalog', products()),
      ],
      snapshot: async () => (await call(`${url}/faults`, { headers })).body,
      secrets: [token],
    };
  },
);
