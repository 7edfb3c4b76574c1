import { loadVariant } from '@faultline/example-shop';
import { waitFor } from '@faultline/test-support';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RunningSandbox, startSandbox } from '../support/sandbox';
import { call, driveSandbox, SandboxDriver, signal } from './sandboxDriver';

let sandbox: RunningSandbox;
let driver: SandboxDriver;

beforeAll(async () => {
  sandbox = await startSandbox({ variant: 'weak' });
  driver = await driveSandbox(sandbox);
});
afterAll(() => sandbox?.stop());

const variant = loadVariant('weak');
const EDGES = Object.entries(variant).flatMap(([service, { calls }]) =>
  Object.keys(calls).map(dependency => ({ service, dependency })),
);

/** The statuses of requests that, together, cross every edge on which a user waits. */
async function visit() {
  const replies = await Promise.all([
    ...['/', '/cart', '/checkout', '/assistant?question=mug'].map(path =>
      call(sandbox.url + path),
    ),
    call(`${sandbox.url}/checkout`, { method: 'POST' }),
  ]);
  return replies.map(({ status }) => status);
}
const isFine = (statuses: number[]) => statuses.every(status => status === 200);
const untilFine = () => waitFor('the shop', async () => isFine(await visit()));

async function metricsOf(id: string) {
  const { deployment } = await driver.peer(id);
  const replica = deployment.replicas[0].name;
  const request = { deployment, replica, path: '/metrics' };
  return (await driver.environment.get(request, signal)).body;
}

describe('the weak shop', () => {
  beforeEach(untilFine);

  it.each([
    ['cart', 'http_server_request_duration_seconds', 'status_code="200"'],
    ['cart', 'http_client_request_duration_seconds', 'address="cart-store"'],
    ['currency', 'rpc_server_duration_milliseconds', 'status_code="0"'],
    ['checkout', 'rpc_client_duration_milliseconds', 'address="currency"'],
  ])('counts in %s: %s', async (service, name, label) => {
    expect(await metricsOf(service)).toMatch(
      new RegExp(`^${name}_count{.*${label}.*} [1-9]`, 'm'),
    );
  });

  it("takes the environment's load", async () => {
    const to = { service: 'frontend', namespace: 'shop', name: 'frontend' };
    const plan = {
      drillId: 'load',
      rps: 20,
      requests: [{ to, method: 'GET', path: '/cart', weight: 1 }],
      timeoutMs: 5000,
      deadline: new Date(Date.now() + 60_000).toISOString(),
    };
    const { load } = driver.environment;
    expect(await load.check(plan, signal)).toMatchObject([{ passed: true }]);
    const run = await load.start(plan, signal);
    await waitFor('a success', () => run.takeTicks().some(t => t.succeeded));
    await run.stop();
  });

  it('lets its queue grow while the consumer is cut off, then drains it', async () => {
    const aim = { service: 'email', dependency: 'order-queue' };
    await driver.withFault({ type: 'partition' }, aim, async hits => {
      await waitFor('a poll to fail', hits);
      await untilFine();
      expect(await metricsOf('order-queue')).toMatch(
        /^messaging_queue_depth [1-9]/m,
      );
    });
    await waitFor('the queue to drain', async () =>
      /^messaging_consumer_lag 0/m.test(await metricsOf('email')),
    );
    expect(await metricsOf('order-queue')).toMatch(/^messaging_queue_depth 0/m);
    const log = readFileSync(join(sandbox.logFolder, 'email.log'), 'utf8');
    expect(log).toContain('"message":"Could not fetch orders"');
    expect(log).toContain('"message":"Confirmed an order"');
  });

  it.each(EDGES.filter(({ service }) => service !== 'email'))(
    'fails its users without $service → $dependency, unless that has a fallback',
    async aim => {
      const survives = ['ads', 'shipping'].includes(aim.dependency);
      const seen = await driver.withFault({ type: 'partition' }, aim, () =>
        waitFor(
          survives ? 'users to be served' : 'users to fail',
          async () => isFine(await visit()) === survives,
        ),
      );
      expect(seen.hits).toBeGreaterThan(0);
    },
  );

  it("hangs in the agent's deadlock until its time to live is over", async () => {
    const [{ url, token }] = sandbox.environmentConfig.runners!.hook.endpoints;
    const put = { method: 'PUT', body: '{"name":"deadlock","ttlSeconds":1}' };
    expect((await call(`${url}/faults/a`, put)).status).toBe(401);
    const headers = { authorization: `Bearer ${token}` };
    const { body } = await call(`${url}/faults/a`, { ...put, headers });
    const answer = await call(`${sandbox.urls.assistant}/answer?question=mug`);
    expect(answer.body).toContain('Stoneware mug costs');
    expect(Date.now() + 20).toBeGreaterThan(
      Date.parse(JSON.parse(body).expiresAt),
    );
  });
});

describe('the hardened shop', () => {
  beforeAll(async () => {
    const [store] = (await driver.peer('cart-store')).deployment.replicas;
    await sandbox.switchVariant('hardened');
    const after = (await driver.peer('cart-store')).deployment.replicas;
    if (after[0].name !== store.name)
      throw new Error('The switch restarted a service that had not changed');
  });

  describe.each(['partition', 'latency'])('under %s', type => {
    it.each(EDGES)('serves its users: $service → $dependency', async aim => {
      await driver.withFault({ type }, aim, async hits => {
        const statuses: number[] = [];
        await waitFor('a call to meet the fault', async () => {
          statuses.push(...(await visit()));
          return hits();
        });
        expect(new Set(statuses)).toEqual(new Set([200]));
      });
    });
  });

  it('serves its users while a replica of every service is replaced', async () => {
    const services = Object.keys(variant);
    const statuses: number[] = [];
    let killing = true;
    const traffic = waitFor('the kills to be over', async () => {
      statuses.push(...(await visit()));
      return !killing;
    });
    await Promise.all(
      services.map(service =>
        driver.withFault({ type: 'pod-kill' }, { service, count: 1 }, () =>
          waitFor(`${service} to be whole`, async () => {
            const { replicas } = (await driver.peer(service)).deployment;
            return replicas.every(({ ready }) => ready);
          }),
        ),
      ),
    );
    killing = false;
    await traffic;
    expect(new Set(statuses)).toEqual(new Set([200]));
  });
});
