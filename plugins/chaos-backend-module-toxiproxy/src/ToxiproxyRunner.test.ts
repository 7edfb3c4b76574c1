import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { Environment, FaultRequest } from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testPeer,
  testRequest,
  waitForStatus,
} from '@faultline/plugin-chaos-node/testUtils';
import {
  describeWith,
  freePort,
  LocalServer,
  repoPath,
  serve,
  waitFor,
} from '@faultline/test-support';
import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, get, request as forward } from 'node:http';
import { toxiproxyRunnerProvider } from './toxiproxyRunnerProvider';

const PROXIES = [
  { name: 'cart to store', from: 'cart', to: 'store' },
  { name: 'ads_store', from: 'ads', to: 'store' },
  { name: 'any_queue', to: 'queue' },
];
const [CART_STORE, ADS_STORE] = PROXIES.map(({ name }) => name);
const [cart, ads, store, queue] = ['cart', 'ads', 'store', 'queue'].map(id =>
  testPeer(id),
);
const signal = new AbortController().signal;

function runnerAt(url: string, proxies = PROXIES) {
  return toxiproxyRunnerProvider.create({
    name: 'toxiproxy',
    config: new ConfigReader({ url, proxies }),
    environment: {} as Environment,
    logger: mockServices.logger.mock(),
  })!;
}

const onEdge = (type: string, overrides: Partial<FaultRequest> = {}) =>
  testRequest(cart, { type }, { dependency: store, ...overrides });

describe('what Toxiproxy is offered for', () => {
  it.each([
    ['cannot do http-error', onEdge('http-error')],
    [
      'No proxy carries only the calls from cart to queue',
      onEdge('latency', { dependency: queue }),
    ],
    [
      'No proxy carries only the calls to cart',
      testRequest(cart, { type: 'latency' }),
    ],
    [
      'allows 1 of 2',
      onEdge('latency', {
        target: testPeer('cart', ['a', 'b']),
        replicas: ['a'],
      }),
    ],
  ])('refuses, saying "%s"', async (reason, request) => {
    const runner = runnerAt(`http://127.0.0.1:${await freePort()}`);
    expect(await runner.whyNot(request, signal)).toContain(reason);
    await expect(runner.prepare(request, signal)).rejects.toThrow(reason);
  });

  it('refuses a proxy that is listed for two callers', () => {
    expect(() =>
      runnerAt('http://127.0.0.1:1', [
        PROXIES[0],
        { ...PROXIES[0], from: 'ads' },
      ]),
    ).toThrow('listed twice');
  });
});

// test/tools/install-toxiproxy builds it.
describeWith(
  { programs: ['toxiproxy-server'] },
  'with the real Toxiproxy',
  () => {
    let toxiproxy: ChildProcess;
    let upstream: LocalServer;
    let url: string;
    const addresses = new Map<string, string>();
    const injected: (() => Promise<void>)[] = [];
    const createRunner = () => runnerAt(url);

    async function api(path: string, body?: object): Promise<any> {
      const reply = await fetch(
        url + encodeURI(path),
        body && { method: 'POST', body: JSON.stringify(body) },
      );
      return reply.status === 204 ? undefined : reply.json();
    }

    function call(
      proxy: string,
      agent: Agent | false = false,
      timeoutMs = 20_000,
    ) {
      return new Promise<string>(resolve => {
        get(
          `http://${addresses.get(proxy)}`,
          { agent, signal: AbortSignal.timeout(timeoutMs) },
          reply => reply.resume().on('end', () => resolve('answered')),
        ).on('error', error =>
          resolve(error.name === 'AbortError' ? 'hung' : 'reset'),
        );
      });
    }

    async function inject(request: FaultRequest) {
      const runner = createRunner();
      const plan = await runner.prepare(request, signal);
      await runner.inject(plan.state, signal);
      injected.push(() => runner.remove(plan.state, signal));
      return { runner, ...plan };
    }

    beforeAll(async () => {
      upstream = await serve((_request, response) => response.end());
      const port = await freePort();
      url = `http://127.0.0.1:${port}`;
      toxiproxy = spawn(
        'toxiproxy-server',
        ['-host', '127.0.0.1', '-port', String(port)],
        { stdio: 'ignore', env: process.env },
      );
      await waitFor('Toxiproxy', () => api('/version'));
      for (const { name } of PROXIES) {
        const { listen } = await api('/proxies', {
          name,
          listen: '127.0.0.1:0',
          upstream: `127.0.0.1:${upstream.port}`,
        });
        addresses.set(name, listen);
      }
    });
    afterAll(async () => {
      toxiproxy.kill('SIGKILL');
      await Promise.all([once(toxiproxy, 'exit'), upstream.close()]);
    });

    describeRunnerConformance(
      'The Toxiproxy runner',
      { ownDeadlineSeconds: 5 },
      () => {
        const from = (caller: typeof cart, proxy: string) => ({
          request: testRequest(
            caller,
            { type: 'partition' },
            { dependency: store },
          ),
          isFelt: async () => (await call(proxy)) === 'reset',
        });
        return {
          createRunner,
          faults: [from(cart, CART_STORE), from(ads, ADS_STORE)],
          snapshot: () => api('/proxies'),
        };
      },
    );

    describe('the toxic of a backend', () => {
      let backend: ChildProcess;
      const isCut = async () => (await call(CART_STORE)) === 'reset';
      const untilMended = () => waitFor('calls', async () => !(await isCut()));

      async function startBackend(config: object, seconds: number) {
        const request = onEdge('partition');
        backend = spawn(
          process.execPath,
          [
            ...['--require', '@backstage/cli/config/nodeTransform.cjs'],
            require.resolve('./__testUtils__/injectAndWait'),
            JSON.stringify([{ ...config, proxies: PROXIES }, request, seconds]),
          ],
          { cwd: repoPath('.'), detached: true, stdio: 'ignore' },
        );
        await waitFor('the toxic', isCut);
      }

      afterEach(() => backend.kill('SIGKILL'));

      it.each([
        ['alone', 1],
        ['with its process group', -1],
      ])('is removed at once when that is killed %s', async (_, sign) => {
        await startBackend({ url }, 600);
        process.kill(sign * backend.pid!, 'SIGKILL');
        await untilMended();
        expect(await api(`/proxies/${CART_STORE}/toxics`)).toEqual([]);
      });

      it('is removed at its deadline when that is frozen', async () => {
        await startBackend({ url }, 6);
        backend.kill('SIGSTOP');
        await untilMended();
        expect(await api(`/proxies/${CART_STORE}/toxics`)).toEqual([]);
      });

      it.each([
        [{ token: 'abc' }, 'Bearer abc'],
        [{ basicAuth: { username: 'a', password: 'b' } }, 'Basic YTpi'],
      ])(
        'is removed through a gateway that wants %j, and is down at first',
        async (credentials, authorization) => {
          let outages = 2;
          const gateway = await serve((request, response) => {
            const { method, headers } = request;
            if (headers.authorization !== authorization)
              response.writeHead(401).end();
            else if (method === 'DELETE' && outages-- > 0)
              response.writeHead(503).end();
            else
              request.pipe(
                forward(url + request.url, { method }, reply =>
                  reply.pipe(response.writeHead(reply.statusCode!)),
                ),
              );
          });
          await startBackend({ url: gateway.url, ...credentials }, 600);
          process.kill(-backend.pid!, 'SIGKILL');
          await untilMended();
          // The remover ends after three deletions.
          await waitFor('its last call', () => outages === -3);
          expect(await api(`/proxies/${CART_STORE}/toxics`)).toEqual([]);
          await gateway.close();
        },
      );
    });

    describe('ToxiproxyRunner', () => {
      afterEach(async () => {
        await Promise.all(injected.splice(0).map(remove => remove()));
        await api('/reset', {});
      });

      it('checks every configured proxy for the set-up check', async () => {
        const runner = runnerAt(url, [...PROXIES, { name: 'lost', to: 'ads' }]);
        expect(await runner.checkSetup!(signal)).toMatchObject([
          { passed: false, message: 'Toxiproxy has no proxy lost.' },
        ]);
      });

      it.each([
        ['partition', 'reset', undefined],
        ['connection-timeout', 'hung', 500],
      ])(
        "%s reaches an open connection, and spares the dependency's other caller",
        async (type, outcome, timeoutMs) => {
          const agent = new Agent({ keepAlive: true });
          expect(await call(CART_STORE, agent)).toBe('answered');
          const { runner, state } = await inject(onEdge(type));
          expect(await call(CART_STORE, agent, timeoutMs)).toBe(outcome);
          expect(await call(ADS_STORE)).toBe('answered');
          await runner.remove(state, signal);
          expect(await call(CART_STORE, agent)).toBe('answered');
          agent.destroy();
        },
      );

      it('delays every caller of a service, with the toxic that the plan shows', async () => {
        const { manifest } = await inject(
          testRequest(store, { type: 'latency', latencyMs: 300 }),
        );
        for (const proxy of [CART_STORE, ADS_STORE]) {
          const start = performance.now();
          expect(await call(proxy)).toBe('answered');
          expect(performance.now() - start).toBeGreaterThan(290);
          expect(await api(`/proxies/${proxy}/toxics`)).toEqual([
            JSON.parse(manifest.text),
          ]);
        }
      });

      it("removes its toxic at the deadline, and nobody else's", async () => {
        await api(`/proxies/${CART_STORE}/toxics`, {
          name: 'faultline-demo',
          type: 'latency',
        });
        const deadline = new Date(Date.now() + 4000).toISOString();
        const { runner, state } = await inject(
          onEdge('partition', { deadline }),
        );
        expect(await createRunner().listLeftovers(signal)).toMatchObject([
          { deadline: deadline.replace(/\.\d+/, '.000') },
        ]);
        await waitForStatus(runner, state, 'absent');
        expect(await api(`/proxies/${CART_STORE}/toxics`)).toMatchObject([
          { name: 'faultline-demo' },
        ]);
      });

      it.each([
        [
          'altered',
          (toxic: string) =>
            api(`/proxies/${CART_STORE}/toxics/${toxic}`, { toxicity: 0 }),
          'pending',
        ],
        [
          'on a disabled proxy',
          () => api(`/proxies/${CART_STORE}`, { enabled: false }),
          'pending',
        ],
        ['cleared by someone else', () => api('/reset', {}), 'absent'],
      ])(
        'has no proof from a toxic that is %s',
        async (_what, meddle, status) => {
          const { runner, state, manifest } = await inject(onEdge('latency'));
          await meddle(JSON.parse(manifest.text).name);
          expect((await runner.observe(state, signal)).status).toBe(status);
        },
      );

      it('fails pre-flight for every proxy that is missing or disabled', async () => {
        await api(`/proxies/${ADS_STORE}`, { enabled: false });
        const runner = runnerAt(url, [
          ...PROXIES,
          { name: 'typo', to: 'store' },
        ]);
        expect(
          await runner.check(testRequest(store, { type: 'latency' }), signal),
        ).toMatchObject([
          {
            passed: false,
            message:
              'The proxy ads_store is disabled. Toxiproxy has no proxy typo.',
          },
        ]);
      });
    });
  },
);
