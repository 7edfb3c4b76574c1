import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import { Environment, FaultRequest } from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testPeer,
  testRequest,
} from '@faultline/plugin-chaos-node/testUtils';
import { LocalServer, serve } from '@faultline/test-support';
import { API_KEY, GremlinStandIn, TEAM } from './__testUtils__/GremlinStandIn';
import { gremlinRunnerProvider } from './gremlinRunnerProvider';

const gremlin = new GremlinStandIn();
const signal = new AbortController().signal;
const cart = testPeer('cart', ['cart-1', 'cart-2']);
const ads = testPeer('ads', ['ads-1', 'ads-2']);
const store = testPeer('store');
let server: LocalServer;

function createRunner(overrides: JsonObject = {}) {
  return gremlinRunnerProvider.create({
    name: 'gremlin',
    config: new ConfigReader({
      url: `${server.url}/v1`,
      teamId: TEAM,
      token: API_KEY,
      targets: [
        { service: 'cart', agents: { 'cart-1': 'host-1', 'cart-2': 'host-2' } },
        { service: 'ads', containerLabels: { 'example.test/app': 'ads' } },
      ],
      ...overrides,
    }),
    environment: {} as Environment,
    logger: mockServices.logger.mock(),
  })!;
}

async function prepared(
  request: FaultRequest = testRequest(cart, { type: 'latency' }),
) {
  const runner = createRunner();
  const plan = await runner.prepare(request, signal);
  return { runner, ...plan, observe: () => runner.observe(plan.state, signal) };
}

async function injected(request?: FaultRequest) {
  const drill = await prepared(request);
  await drill.runner.inject(drill.state, signal);
  return { ...drill, attack: gremlin.attacks.at(-1)! };
}

const outside = (host: string) => ({
  service: { id: 'bank', annotations: { 'faultline/host': host } },
});

beforeAll(async () => {
  server = await serve(gremlin.listener);
});
afterAll(() => server.close());
afterEach(() => {
  if (gremlin.haltAllCalls.length > 0)
    throw new Error(`It called a halt-all route: ${gremlin.haltAllCalls}`);
});

describeRunnerConformance(
  'The Gremlin runner',
  { ownDeadlineSeconds: 4 },
  () => {
    const on = (number: number) => ({
      request: testRequest(
        cart,
        { type: 'cpu-stress' },
        { replicas: [`cart-${number}`] },
      ),
      isFelt: () => gremlin.isAttacking(`host-${number}`),
    });
    return {
      createRunner,
      faults: [on(1), on(2)],
      snapshot: () => gremlin.attacks,
      secrets: [API_KEY],
    };
  },
);

describe('GremlinRunner', () => {
  beforeEach(() => {
    gremlin.attacks.length = 0;
    gremlin.quirks = {};
  });

  const SPARED = '-h ^api.gremlin.com -p ^53';
  const TO_STORE = '-h store.test,^api.gremlin.com -p ^53';
  it.each<
    [string, { type: string; [key: string]: unknown }, Partial<FaultRequest>]
  >([
    ['cpu -p 70 -c 2', { type: 'cpu-stress', cores: 2, loadPercent: 70 }, {}],
    ['memory -p 80 -s total', { type: 'memory-pressure' }, {}],
    [`latency -m 500 ${SPARED}`, { type: 'latency' }, {}],
    [
      `packet_loss -r 20 ${TO_STORE}`,
      { type: 'packet-loss' },
      { dependency: store },
    ],
    [
      `blackhole ${TO_STORE}`,
      { type: 'connection-timeout' },
      { dependency: store },
    ],
    [
      `blackhole -i 192.0.2.1 ${SPARED}`,
      { type: 'partition' },
      { dependency: outside('192.0.2.1:443') },
    ],
    ['dns', { type: 'dns-failure' }, {}],
  ])('sends what the plan shows: %s', async (expected, fault, overrides) => {
    const { attack, manifest } = await injected(
      testRequest(cart, fault, overrides),
    );
    const [flag, seconds, ...args] = attack.body.command.args;
    expect([attack.body.command.type, ...args].join(' ')).toBe(expected);
    expect(flag).toBe('-l');
    expect(Number(seconds)).toBeLessThanOrEqual(90);
    expect(attack.body.target).toEqual({
      type: 'Exact',
      hosts: { ids: ['host-1', 'host-2'] },
    });
    const shown = JSON.parse(manifest.text);
    shown.command.args[1] = seconds;
    expect(attack.body).toEqual(shown);
  });

  it('holds a container kill for active until it is removed', async () => {
    const { runner, state, attack, observe } = await injected(
      testRequest(ads, { type: 'container-kill' }),
    );
    expect(attack.body).toMatchObject({
      command: { type: 'shutdown', args: ['-d', '0'] },
      target: {
        exact: 2,
        containers: { multiSelectLabels: { 'example.test/app': ['ads'] } },
      },
    });
    expect(await observe()).toMatchObject({
      status: 'active',
      affectedReplicas: ['ads-1', 'ads-2'],
    });
    await runner.remove(state, signal);
    expect((await observe()).status).toBe('absent');
  });

  it.each([
    ['cannot do http-error', testRequest(cart, { type: 'http-error' })],
    ['does not know store', testRequest(store, { type: 'latency' })],
    ['without jitter', testRequest(cart, { type: 'latency', jitterMs: 5 })],
    ['shut the machine down', testRequest(cart, { type: 'container-kill' })],
    [
      'allows no replica',
      testRequest(cart, { type: 'latency' }, { replicas: [] }),
    ],
    [
      'allows 1 of 2',
      testRequest(ads, { type: 'latency' }, { replicas: ['ads-1'] }),
    ],
    [
      'No Gremlin agent',
      testRequest(testPeer('cart', ['cart-3']), { type: 'latency' }),
    ],
    [
      'cannot keep dns-failure',
      testRequest(cart, { type: 'dns-failure' }, { dependency: store }),
    ],
    [
      'no plain host name',
      testRequest(
        cart,
        { type: 'partition' },
        { dependency: outside('a.test,^b.test') },
      ),
    ],
    [
      'no plain host name',
      testRequest(cart, { type: 'partition' }, { dependency: outside('') }),
    ],
  ])('refuses, saying "%s"', async (reason, request) => {
    expect(await createRunner().whyNot(request, signal)).toContain(reason);
  });

  it.each(['', 'halt', '..', '""'])(
    'halts only its own attack when the id in the reply is %j',
    async createReply => {
      const others = [1, 2, 3].map(() =>
        gremlin.create({
          target: { hosts: { ids: ['other'] } },
          command: { type: 'cpu', args: ['-l', '600'] },
        }),
      );
      gremlin.quirks = { createReply };
      const { runner, state } = await prepared();
      await expect(runner.inject(state, signal)).rejects.toThrow(
        'no attack id',
      );
      await expect(
        runner.remove({ drillId: 'x', attackId: createReply }, signal),
      ).rejects.toThrow('no attack id');
      await runner.remove(state, signal);
      expect(gremlin.attacks.map(({ stage }) => stage)).toEqual([
        ...others.map(() => 'Running'),
        'UserHalted',
      ]);
      expect(gremlin.haltAllCalls).toEqual([]);
    },
  );

  it('creates once when the reply is lost, and another process halts that attack', async () => {
    gremlin.quirks = { losesCreateReply: true };
    const { runner, state } = await prepared();
    await runner.listLeftovers(signal);
    await expect(runner.inject(state, signal)).rejects.toThrow(
      'cannot be reached',
    );
    await createRunner().remove(state, signal);
    expect(gremlin.attacks).toMatchObject([{ stage: 'UserHalted' }]);
  });

  it('halts an attack that it could not find again', async () => {
    gremlin.quirks = { dropsAnnotations: true };
    await expect(injected()).rejects.toThrow('did not keep the annotation');
    expect(gremlin.attacks).toMatchObject([{ stage: 'UserHalted' }]);
  });

  it('has no proof while the agents have not begun, or have not halted', async () => {
    gremlin.quirks = { frozenAgents: true };
    const { runner, state, attack, observe } = await injected();
    expect(await observe()).toMatchObject({
      status: 'pending',
      affectedReplicas: [],
    });
    gremlin.setStage(attack, 'Running');
    await runner.remove(state, signal);
    expect(await observe()).toMatchObject({
      status: 'pending',
      affectedReplicas: ['cart-1', 'cart-2'],
    });
  });

  it.each([
    'LostCommunication',
    'TeardownFailed',
    'ClientAborted',
    'SomethingNew',
  ])(
    'does not believe a finished attack while an agent reports %s',
    async stage => {
      const { attack, observe } = await injected();
      gremlin.setStage(attack, 'Successful');
      attack.executions[1].stage = stage;
      expect(await observe()).toMatchObject({
        status: 'pending',
        affectedReplicas: ['cart-2'],
        evidence: expect.stringContaining(stage),
      });
    },
  );

  it('reports a host that it did not aim at', async () => {
    const { attack, observe } = await injected();
    attack.executions.push({ stage: 'Running', client_id: 'stranger' });
    expect((await observe()).affectedReplicas).toEqual([
      'cart-1',
      'cart-2',
      'stranger',
    ]);
  });

  it('fails pre-flight with a key that may not halt, or a wrong one, without showing it', async () => {
    const request = testRequest(cart, { type: 'latency' });
    gremlin.quirks = { mayNotHalt: true };
    expect(await createRunner().check(request, signal)).toMatchObject([
      { passed: true },
      { passed: false, remedy: expect.stringContaining('HALT_WRITE') },
    ]);
    const checks = await createRunner({ token: 'marker-wrong' }).check(
      request,
      signal,
    );
    expect(checks.map(check => check.passed)).toEqual([false, false]);
    expect(JSON.stringify(checks)).not.toContain('marker-wrong');
  });

  it.each<[JsonObject, string]>([
    [{ token: undefined }, 'API key'],
    [
      { targets: [{ service: 'ads', containerLabels: {} }] },
      'either agents or containerLabels',
    ],
    [
      { targets: [{ service: 'ads', containerLabels: { app: '' } }] },
      'no empty value',
    ],
    [
      { targets: [{ service: 'ads', agents: { a: 'host', b: 'host' } }] },
      'runs another replica',
    ],
  ])('refuses the configuration %j', (overrides, message) => {
    expect(() => createRunner(overrides)).toThrow(message);
  });
});
