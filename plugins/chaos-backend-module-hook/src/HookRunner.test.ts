import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import { Environment } from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testPeer,
  testRequest,
} from '@faultline/plugin-chaos-node/testUtils';
import { freePort, LocalServer, serve } from '@faultline/test-support';
import { json } from 'node:stream/consumers';
import { hookRunnerProvider } from './hookRunnerProvider';

const TOKEN = 'marker-hook-token';
const DEADLOCK = { type: 'application', name: 'deadlock' };
const signal = new AbortController().signal;

let server: LocalServer;
/** By `replica/id`. */
const faults = new Map<
  string,
  { id: string; name: string; expiresAt: string; hits: number }
>();
let replicas = ['agent-a', 'agent-b'];
let quirk: 'ignores-delete' | 'loses-reply' | 'sign-in-page' | undefined;

const activeOn = (replica: string) =>
  [...faults]
    .filter(
      ([key, fault]) =>
        key.startsWith(`${replica}/`) &&
        Date.parse(fault.expiresAt) > Date.now(),
    )
    .map(([, fault]) => fault);

beforeAll(async () => {
  server = await serve(async (request, response) => {
    const [, replica, , id] = request.url!.split('/');
    if (request.headers.authorization !== `Bearer ${TOKEN}`)
      return response
        .writeHead(401)
        .end(`Refused ${request.headers.authorization}`);
    if (!replicas.includes(replica)) return response.writeHead(503).end();
    if (quirk === 'sign-in-page') return response.end('{"signIn":true}');
    if (request.method === 'PUT') {
      const { name, ttlSeconds } = (await json(request)) as any;
      const expiresAt = new Date(Date.now() + ttlSeconds * 1000).toISOString();
      faults.set(`${replica}/${id}`, { id, name, expiresAt, hits: 2 });
      if (quirk === 'loses-reply') return response.destroy();
    }
    if (
      request.method === 'DELETE' &&
      quirk !== 'ignores-delete' &&
      !faults.delete(`${replica}/${id}`)
    )
      return response.writeHead(404).end();
    return response.end(
      JSON.stringify({ supported: ['deadlock'], active: activeOn(replica) }),
    );
  });
});
afterAll(() => server.close());

function createRunner(...endpoints: JsonObject[]) {
  const environment = {
    name: 'staging',
    find: async () => testPeer('agent', replicas).deployment,
  } as unknown as Environment;
  const defaults = {
    service: 'agent',
    url: `${server.url}/{replica}`,
    token: TOKEN,
  };
  return hookRunnerProvider.create({
    name: 'hook',
    config: new ConfigReader({
      endpoints: (endpoints.length ? endpoints : [{}]).map(endpoint => ({
        ...defaults,
        ...endpoint,
      })),
    }),
    environment,
    logger: mockServices.logger.mock(),
  })!;
}

const agent = testPeer('agent', replicas);

describeRunnerConformance('The hook runner', { ownDeadlineSeconds: 4 }, () => {
  const on = (replica: string) => ({
    request: testRequest(agent, DEADLOCK, { replicas: [replica] }),
    isFelt: () => activeOn(replica).length > 0,
  });
  return {
    createRunner,
    faults: [on('agent-a'), on('agent-b')],
    snapshot: () => [...faults],
    secrets: [TOKEN],
  };
});

describe('HookRunner', () => {
  afterEach(() => {
    faults.clear();
    quirk = undefined;
    replicas = ['agent-a', 'agent-b'];
  });

  async function injected() {
    const runner = createRunner();
    const { state } = await runner.prepare(
      testRequest(agent, DEADLOCK),
      signal,
    );
    await runner.inject(state, signal);
    return { runner, state };
  }

  it('adds up the hits of the replicas', async () => {
    const { runner, state } = await injected();
    expect(await runner.observe(state, signal)).toMatchObject({
      status: 'active',
      affectedReplicas: replicas,
      hits: 4,
    });
  });

  it('is not active once one replica has restarted and lost the fault', async () => {
    const { runner, state } = await injected();
    faults.delete(`agent-a/${state.id}`);
    expect(await runner.observe(state, signal)).toMatchObject({
      status: 'pending',
      affectedReplicas: ['agent-b'],
    });
  });

  it('does not take an accepted DELETE for removal', async () => {
    const { runner, state } = await injected();
    quirk = 'ignores-delete';
    await runner.remove(state, signal);
    expect((await runner.observe(state, signal)).status).toBe('active');
  });

  it('removes a fault whose reply was lost', async () => {
    const runner = createRunner();
    const { state } = await runner.prepare(
      testRequest(agent, DEADLOCK),
      signal,
    );
    quirk = 'loses-reply';
    await expect(runner.inject(state, signal)).rejects.toThrow(
      'cannot be reached',
    );
    expect(faults.size).toBe(1);
    await runner.remove(state, signal);
    expect(faults.size).toBe(0);
  });

  it('confirms removal from a replica that no longer exists', async () => {
    const { runner, state } = await injected();
    replicas = ['agent-b'];
    await runner.remove(state, signal);
    expect((await runner.observe(state, signal)).status).toBe('absent');
  });

  it('cannot tell, and says so, when the reply is not a list of faults', async () => {
    const { runner, state } = await injected();
    quirk = 'sign-in-page';
    await expect(runner.observe(state, signal)).rejects.toThrow(
      'not a list of faults',
    );
  });

  it("finds its own leftovers alone, while another application's hook is down", async () => {
    const { state } = await injected();
    faults.set('agent-a/manual', { ...activeOn('agent-a')[0], id: 'manual' });
    const sweeper = createRunner(
      { service: 'down', url: `http://127.0.0.1:${await freePort()}` },
      {},
    );
    const leftovers = await sweeper.listLeftovers(signal);
    expect(leftovers.map(leftover => leftover.state.id)).toEqual([
      state.id,
      state.id,
    ]);
  });

  it('says why a fault is not offered', async () => {
    const shared = { url: `${server.url}/agent-a` };
    const request = testRequest(agent, DEADLOCK);
    const reasons = await Promise.all([
      createRunner().whyNot(testRequest(agent, { type: 'latency' }), signal),
      createRunner().whyNot(testRequest(testPeer('cart'), DEADLOCK), signal),
      createRunner().whyNot(
        testRequest(agent, { ...DEADLOCK, name: 'amnesia' }),
        signal,
      ),
      createRunner(shared).whyNot(request, signal),
      createRunner({ ...shared, sharedState: true }).whyNot(
        { ...request, replicas: ['agent-a'] },
        signal,
      ),
      createRunner({ ...shared, sharedState: true }).whyNot(request, signal),
    ]);
    expect(reasons).toEqual([
      'A hook cannot do latency.',
      expect.stringContaining('cart has no hook'),
      expect.stringContaining('no fault "amnesia"'),
      expect.stringContaining('one address for 2 replicas'),
      expect.stringContaining('allows 1 of 2'),
      undefined,
    ]);
  });

  it('fails pre-flight on a wrong token, without showing it', async () => {
    const [check] = await createRunner({ token: 'marker-wrong' }).check(
      testRequest(agent, DEADLOCK),
      signal,
    );
    expect(check).toMatchObject({
      passed: false,
      message: expect.stringContaining('HTTP 401'),
    });
    expect(JSON.stringify(check)).not.toContain('marker-wrong');
  });

  it('refuses two endpoints for one service', () => {
    expect(() => createRunner({}, {})).toThrow(
      "'endpoints[1].service': has an endpoint already",
    );
  });
});
