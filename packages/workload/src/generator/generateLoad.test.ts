import { serve, freePort, waitFor } from '@faultline/test-support';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { BackendLoadDriver } from '../drivers/BackendLoadDriver';
import { generateLoad } from './generateLoad';
import { RateSchedule } from './RateSchedule';
import { TickCounter } from './TickCounter';
import { weightedTurns } from './weightedTurns';

const signal = new AbortController().signal;
const to = { service: 'cart', namespace: 'shop', name: 'cart' };
const get = (path, more = {}) => ({
  to,
  method: 'GET',
  path,
  weight: 1,
  ...more,
});
const planOf = (more = {}) => ({
  drillId: 'drill-1',
  rps: 50,
  requests: [get('/')],
  timeoutMs: 30_000,
  deadline: new Date(Date.now() + 60_000).toISOString(),
  ...more,
});

let cleanups = [];
afterEach(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
  cleanups = [];
});

async function serviceThat(listener) {
  const requests = [];
  const server = await serve((request, response) => {
    requests.push(request);
    listener(request, response);
  });
  cleanups.push(server.close);
  return { url: server.url, requests };
}

function send(url, plan = {}, options = {}) {
  const stopper = new AbortController();
  cleanups.push(() => stopper.abort());
  const totals = {
    sent: 0,
    succeeded: 0,
    failed: 0,
    failures: {},
    latenciesMs: [],
  };
  const ended = generateLoad({
    plan: planOf(plan),
    baseUrlOf: () => url,
    signal: stopper.signal,
    onTick(tick) {
      for (const key of ['sent', 'succeeded', 'failed'])
        totals[key] += tick[key];
      for (const [cause, count] of Object.entries(tick.failures))
        totals.failures[cause] = (totals.failures[cause] ?? 0) + count;
      totals.latenciesMs.push(...tick.latenciesMs);
    },
    ...options,
  });
  const finished = count =>
    waitFor(
      `${count} requests`,
      () => totals.succeeded + totals.failed >= count,
    );
  return { totals, ended, finished, stop: () => stopper.abort() };
}

describe('generateLoad', () => {
  it('keeps sending to a service that answers nothing, and never above its rate', async () => {
    const service = await serviceThat(() => {});
    const startedAt = performance.now();
    const load = send(service.url);
    await waitFor('40 waiting requests', () => service.requests.length >= 40);
    load.stop();
    expect(load.totals).toMatchObject({ succeeded: 0, failed: 0 });
    expect(load.totals.sent).toBeLessThanOrEqual(
      1 + (performance.now() - startedAt) / 20,
    );
    await waitFor('closed sockets', () =>
      service.requests.every(each => each.socket.destroyed),
    );
  });

  it('sends exactly its rate by the clock, however slow the service is', async () => {
    const service = await serviceThat(() => {});
    jest.useFakeTimers();
    cleanups.push(() => jest.useRealTimers());
    const load = send(service.url, { rps: 20 });
    jest.advanceTimersByTime(3010);
    load.stop();
    expect(load.totals.sent).toBe(61);
  });

  it('follows its profile second by second, and is flat before and after', async () => {
    const service = await serviceThat(() => {});
    jest.useFakeTimers();
    cleanups.push(() => jest.useRealTimers());
    const plan = { rps: 10, profile: [40, 0, 4] };
    const schedule = new RateSchedule(plan);
    const load = send(service.url, plan, { schedule });
    const errorIn = rate => {
      const before = load.totals.sent;
      jest.advanceTimersByTime(1000);
      return Math.abs(load.totals.sent - before - rate);
    };
    const errors = [errorIn(11)];
    schedule.play();
    errors.push(...[40, 0, 4, 10].map(errorIn));
    schedule.end();
    schedule.play();
    schedule.end();
    errors.push(errorIn(10));
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  });

  it('bounds its sockets, and counts what it could not send as failed', async () => {
    const service = await serviceThat(() => {});
    const load = send(service.url, {}, { maxInFlight: 5 });
    await load.finished(5);
    await waitFor('5 requests', () => service.requests.length >= 5);
    expect(service.requests).toHaveLength(5);
    expect(load.totals.sent).toBe(5);
    expect(Object.keys(load.totals.failures)).toEqual([
      'too many requests in flight',
    ]);
  });

  it('never follows a redirect', async () => {
    const elsewhere = await serviceThat((_, response) => response.end());
    const service = await serviceThat((_, response) =>
      response.writeHead(302, { location: elsewhere.url }).end(),
    );
    const load = send(service.url, {
      requests: [get('/', { expectedStatus: 200 })],
    });
    await load.finished(3);
    expect(Object.keys(load.totals.failures)).toEqual(['HTTP 302']);
    expect(elsewhere.requests).toEqual([]);
  });

  it('ends by itself at its deadline', async () => {
    const service = await serviceThat(() => {});
    const load = send(service.url, {
      deadline: new Date(Date.now() + 400).toISOString(),
    });
    await load.ended;
    expect(load.totals.sent).toBeGreaterThan(0);
    expect(load.totals.sent).toBeLessThanOrEqual(21);
  });

  it.each([
    ['HTTP 503', 30_000, (_, response) => response.writeHead(503).end()],
    ['ECONNRESET', 30_000, request => request.socket.destroy()],
    ['timeout', 50, () => {}],
    ['timeout', 50, (_, response) => response.write('a body that never ends')],
  ])(
    'counts a failure as %s, with its latency',
    async (cause, timeoutMs, listener) => {
      const load = send((await serviceThat(listener)).url, { timeoutMs });
      await load.finished(3);
      expect(load.totals.succeeded).toBe(0);
      expect(Object.keys(load.totals.failures)).toEqual([cause]);
      expect(load.totals.latenciesMs).toHaveLength(load.totals.failed);
    },
  );

  it('sends the mix with its bodies and headers, under the base path', async () => {
    const seen = new Set();
    const service = await serviceThat(async (request, response) => {
      seen.add(
        [
          request.method,
          request.url,
          request.headers['x-key'],
          await text(request),
        ].join(),
      );
      response.writeHead(request.method === 'POST' ? 409 : 200).end();
    });
    const write = get('/orders', {
      method: 'POST',
      body: '{"é":1}',
      expectedStatus: 409,
      headers: { 'x-key': 'k' },
    });
    const load = send(`${service.url}/api/`, {
      requests: [get('/items?page=2'), write],
    });
    await load.finished(10);
    expect(load.totals.failed).toBe(0);
    expect(seen).toEqual(
      new Set(['GET,/api/items?page=2,,', 'POST,/api/orders,k,{"é":1}']),
    );
  });

  it('opens a connection per request under light load, and reuses them under heavy load', async () => {
    const isReusing = async rps => {
      const service = await serviceThat((_, response) => response.end());
      const load = send(service.url, { rps });
      await load.finished(rps);
      load.stop();
      return (
        new Set(service.requests.map(each => each.socket)).size <
        service.requests.length
      );
    };
    expect(await isReusing(20)).toBe(false);
    expect(await isReusing(150)).toBe(true);
  });

  it.each([
    [{ requests: [] }, 'no requests'],
    [{ rps: NaN }, 'above 0'],
    [{ deadline: 'soon' }, 'deadline'],
    [{ requests: [get('//127.0.0.1/')] }, 'one slash'],
    [{ requests: [get('/a/%2E./b')] }, 'no ".."'],
    [
      { requests: [get('/', { headers: { 'x-key': 'MARKER\n' } })] },
      /^(?!.*MARKER).*x-key/,
    ],
  ])('refuses the plan %j', async (plan, message) => {
    const service = await serviceThat(() => {});
    expect(() => send(service.url, plan)).toThrow(message);
  });
});

describe('BackendLoadDriver', () => {
  it('checks a receiver without sending it a request', async () => {
    const service = await serviceThat((_, response) => response.end());
    const [check] = await new BackendLoadDriver(() => service.url).check(
      planOf(),
      signal,
    );
    expect(check.passed).toBe(true);
    expect(service.requests).toEqual([]);
  });

  it('fails its check where nothing listens', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const [check] = await new BackendLoadDriver(() => url).check(
      planOf(),
      signal,
    );
    expect(check).toMatchObject({
      passed: false,
      message: expect.stringContaining('ECONNREFUSED'),
      remedy: expect.any(String),
    });
  });

  it('hands each tick over once, and stops when removed', async () => {
    const service = await serviceThat(() => {});
    const driver = new BackendLoadDriver(() => service.url);
    const run = await driver.start(planOf(), signal);
    cleanups.push(run.stop);
    await waitFor('a tick', () => run.takeTicks().some(tick => tick.sent > 0));
    await driver.remove('drill-1');
    await driver.remove('drill-1');
    expect(run.takeTicks()).not.toEqual([]);
    expect(run.takeTicks()).toEqual([]);
    await waitFor('closed sockets', () =>
      service.requests.every(each => each.socket.destroyed),
    );
  });

  it('keeps sending and counting while this thread stands still', async () => {
    // The service has a thread too, and wakes this one at its 60th request.
    const received = new Int32Array(new SharedArrayBuffer(4));
    const service = new Worker(
      `const { parentPort, workerData: received } = require('node:worker_threads');
      const server = require('node:http').createServer((_, response) => {
        response.end();
        if (Atomics.add(received, 0, 1) === 59) Atomics.notify(received, 0);
      });
      server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`,
      { eval: true, workerData: received },
    );
    cleanups.push(() => service.terminate());
    const [port] = await once(service, 'message');
    const driver = new BackendLoadDriver(() => `http://127.0.0.1:${port}`);
    const run = await driver.start(planOf({ rps: 20 }), signal);
    cleanups.push(run.stop);

    for (let count = 0; count < 60; count = Atomics.load(received, 0))
      expect(Atomics.wait(received, 0, count, 60_000)).not.toBe('timed-out');
    const ticks = run.takeTicks();
    expect(ticks.filter(tick => tick.succeeded > 0).length).toBeGreaterThan(1);
    expect(ticks.filter(tick => tick.failed > 0)).toEqual([]);
  });

  it('plays its profile when told, and ends it when told', async () => {
    const service = await serviceThat((_, response) => response.end());
    const driver = new BackendLoadDriver(() => service.url);
    const plan = planOf({ profile: Array(600).fill(0) });
    const run = await driver.start(plan, signal);
    cleanups.push(run.stop);
    await run.playProfile(signal);
    await waitFor('a pause', () => run.takeTicks().some(tick => !tick.sent));
    await run.endProfile(signal);
    await waitFor('load', () => run.takeTicks().some(tick => tick.sent > 1));
    expect(service.requests.length).toBeGreaterThan(1);
  });

  it('names what is wrong with a plan that its thread cannot send', async () => {
    const service = await serviceThat(() => {});
    const plan = planOf({ requests: [get('/a/../b')] });
    await expect(
      new BackendLoadDriver(() => service.url).start(plan, signal),
    ).rejects.toThrow('no ".."');
  });

  it('refuses to start after its deadline', async () => {
    const service = await serviceThat(() => {});
    const plan = planOf({ deadline: '2020-01-01T00:00:00Z' });
    await expect(
      new BackendLoadDriver(() => service.url).start(plan, signal),
    ).rejects.toThrow('already passed');
  });
});

it('holds the whole mix in every round of turns', () => {
  const next = weightedTurns([
    { name: 'a', weight: 3 },
    { name: 'b', weight: 1 },
  ]);
  const round = () =>
    [next(), next(), next(), next()]
      .map(each => each.name)
      .sort()
      .join('');
  expect([round(), round()]).toEqual(['aaab', 'aaab']);
});

it('keeps the percentiles of a busy tick in 200 latencies', () => {
  const counter = new TickCounter();
  for (let ms = 5000; ms > 0; ms--) counter.finished(0, { latencyMs: ms });
  const { latenciesMs, succeeded } = counter.toTick();
  expect([succeeded, latenciesMs.length, latenciesMs[199]]).toEqual([
    5000, 200, 5000,
  ]);
  expect(latenciesMs[189] / 5000).toBeCloseTo(0.95, 2);
});
