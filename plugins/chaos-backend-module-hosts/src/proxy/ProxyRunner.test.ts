import { ConfigReader } from '@backstage/config';
import {
  describeRunnerConformance,
  testPeer,
  testRequest,
} from '@faultline/plugin-chaos-node/testUtils';
import { ProxyHost, serveControl, tokenDigest } from '@faultline/proxy';
import { freePort, serve, waitFor } from '@faultline/test-support';
import { get } from 'node:http';
import { proxyRunnerProvider } from './proxyRunnerProvider';

const TOKEN = 'marker-token-of-the-proxy';
const [cart, ads, store] = ['cart', 'ads', 'store'].map(id => testPeer(id));
const { signal } = new AbortController();
const ports = {};
let closers;
let host;
let url;

beforeAll(async () => {
  const upstream = await serve((_, reply) => reply.end());
  const at = port => ({ host: '127.0.0.1', port });
  for (const from of ['cart', 'ads']) ports[from] = await freePort();
  host = await ProxyHost.start(
    ['cart', 'ads'].map(from => ({
      from,
      to: 'store',
      listen: at(ports[from]),
      upstream: at(upstream.port),
    })),
  );
  const control = await serveControl(
    { ...at(0), digest: tokenDigest(TOKEN) },
    request => host.answer(request),
  );
  url = `http://127.0.0.1:${control.port}`;
  closers = [control, host, upstream];
});
afterAll(() => Promise.all(closers.map(each => each.close())));

const createRunner = () =>
  proxyRunnerProvider.create({
    config: new ConfigReader({ url, token: TOKEN }),
  });

const call = (from, headers = {}, timeoutMs = 60_000) =>
  new Promise(done =>
    get(
      {
        host: '127.0.0.1',
        port: ports[from],
        agent: false,
        headers,
        signal: AbortSignal.timeout(timeoutMs),
      },
      reply => done(reply.resume().statusCode),
    ).on('error', error => done(error.code)),
  );

describeRunnerConformance('The proxy runner', { ownDeadlineSeconds: 3 }, () => {
  const from = caller => ({
    request: testRequest(caller, { type: 'partition' }, { dependency: store }),
    isFelt: async () => (await call(caller.service.id)) === 'ECONNRESET',
  });
  return {
    createRunner,
    faults: [from(cart), from(ads)],
    snapshot: () => host.answer({ route: 'GET /faults' }),
    secrets: [TOKEN],
  };
});

it.each([
  [{ type: 'http-error', status: 418, percent: 100 }, 418],
  [{ type: 'latency', latencyMs: 60_000 }, 'ABORT_ERR'],
  [{ type: 'connection-timeout' }, 'ABORT_ERR'],
])(
  'puts %j on every call to a service, and counts them',
  async (fault, felt) => {
    const runner = createRunner();
    const { state } = await runner.prepare(testRequest(store, fault), signal);
    await runner.inject(state, signal);
    const timeoutMs = felt === 418 ? 60_000 : 1000;
    expect(
      await Promise.all(['cart', 'ads'].map(from => call(from, {}, timeoutMs))),
    ).toEqual([felt, felt]);
    await waitFor(
      'the hits',
      async () => (await runner.observe(state, signal)).hits === 2,
    );
    await runner.remove(state, signal);
    expect(await call('cart')).toBe(200);
  },
);

it("sweeps one caller's edges, and names those that it does not carry", async () => {
  const runner = createRunner();
  const { state, leftOut } = await runner.sweeps.prepare(
    { ...testRequest(cart, { type: 'partition' }), dependencies: [store, ads] },
    signal,
  );
  expect(leftOut).toEqual({
    ads: expect.stringContaining('no calls from cart to ads'),
  });
  await runner.inject(state, signal);
  const mark = 'c'.repeat(32);
  const round = {
    marks: { [mark]: [{ to: 'store', kind: 'error' }] },
    delayMs: 1,
    patienceMs: 1,
    loseWriteReplies: false,
  };
  await runner.sweeps.command(state, { round }, signal);
  const headers = { traceparent: `00-${mark}-${'1'.repeat(16)}-01` };
  expect([
    await call('cart', headers),
    await call('ads', headers),
    await call('cart'),
  ]).toEqual([503, 200, 200]);
  expect(await runner.sweeps.command(state, {}, signal)).toMatchObject([
    { calls: [{ to: 'store', fault: 'error' }] },
  ]);
  await runner.remove(state, signal);
});
