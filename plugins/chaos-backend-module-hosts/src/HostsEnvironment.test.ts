import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import { testPeer } from '@faultline/plugin-chaos-node/testUtils';
import { freePort, LocalServer, serve, waitFor } from '@faultline/test-support';
import { hostsEnvironmentProvider } from './hostsEnvironmentProvider';

const signal = new AbortController().signal;
const { service: cart, deployment } = testPeer('cart');

function environmentOf(...services: JsonObject[]) {
  return hostsEnvironmentProvider.create({
    name: 'staging',
    config: new ConfigReader({
      services: services.map(service => ({ service: 'cart', ...service })),
    }),
    logger: mockServices.logger.mock(),
  });
}

describe('HostsEnvironment', () => {
  let healthy: LocalServer;
  let sick: LocalServer;
  let replicas: JsonObject[];

  beforeAll(async () => {
    healthy = await serve((request, response) => response.end(request.url));
    sick = await serve((_request, response) =>
      response.writeHead(503).end('sick'),
    );
    replicas = [
      { name: 'healthy', url: healthy.url },
      { name: 'sick', url: sick.url },
      { name: 'down', url: `http://127.0.0.1:${await freePort()}` },
    ];
  });
  afterAll(() => Promise.all([healthy.close(), sick.close()]));

  it('finds only the services that are configured, with the configured owner', async () => {
    const environment = environmentOf({
      url: `tcp://127.0.0.1:${healthy.port}`,
      owner: 'team-a',
      hostNames: ['cart.test'],
    });
    expect(await environment.find(cart, signal)).toMatchObject({
      namespace: 'hosts',
      owner: 'team-a',
      desiredReplicas: 1,
      replicas: [{ name: 'cart', ready: true }],
      hosts: ['127.0.0.1', 'cart.test'],
    });
    expect(
      await environment.find(testPeer('ads').service, signal),
    ).toBeUndefined();
  });

  it.each([
    ['/healthz', [true, false, false]],
    [undefined, [true, true, false]],
  ])('measures readiness with the path %s', async (readinessPath, ready) => {
    const found = await environmentOf({
      url: healthy.url,
      replicas,
      readinessPath,
    }).find(cart, signal);
    expect(found!.replicas.map(replica => replica.ready)).toEqual(ready);
  });

  it('does not call a replica unready because it was told to give up', async () => {
    await expect(
      environmentOf({ url: healthy.url }).find(cart, AbortSignal.abort()),
    ).rejects.toThrow('aborted');
  });

  it('gets from the service, a replica or another port, whatever the status', async () => {
    const environment = environmentOf({ url: `${healthy.url}/api`, replicas });
    const get = (extra: object) =>
      environment.get({ deployment, path: '/metrics', ...extra }, signal);
    expect(await get({})).toEqual({ status: 200, body: '/api/metrics' });
    expect(await get({ replica: 'sick' })).toEqual({
      status: 503,
      body: 'sick',
    });
    expect((await get({ port: sick.port })).status).toBe(503);
    await expect(get({ replica: 'other' })).rejects.toThrow('no replica other');
  });

  it('sends load from the backend, to HTTP services only', async () => {
    const plan = {
      drillId: 'drill',
      rps: 20,
      requests: [{ to: deployment, method: 'GET', path: '/', weight: 1 }],
      timeoutMs: 5000,
      deadline: new Date(Date.now() + 30_000).toISOString(),
    };
    const run = await environmentOf({ url: healthy.url }).load.start(
      plan,
      signal,
    );
    await waitFor('load', () =>
      run.takeTicks().some(tick => tick.succeeded > 0),
    ).finally(run.stop);

    const [check] = await environmentOf({
      url: `tcp://127.0.0.1:${healthy.port}`,
    }).load.check(plan, signal);
    expect(check).toMatchObject({
      passed: false,
      message: expect.stringContaining('takes no HTTP'),
    });
  });

  it('refuses drills while any of its hosts looks like production', async () => {
    const ads = (host: string) => ({
      service: 'ads',
      url: healthy.url,
      hostNames: [host],
    });
    const check = async (host: string) =>
      (
        await environmentOf({ url: healthy.url }, ads(host)).check(deployment)
      )[0];
    expect(await check('ads.prod.test')).toMatchObject({
      passed: false,
      message: expect.stringContaining('ads.prod.test'),
    });
    expect((await check('ads.preprod.test')).passed).toBe(true);
  });

  it.each<[JsonObject[], string]>([
    [[{ url: 'cart.test:8080' }], "'services[0].url': must start with"],
    [[{ url: 'tcp://cart.test' }], 'tcp://host:port'],
    [[{ url: 'http://me:secret@cart.test' }], 'no credentials'],
    [[{ url: 'http://cart.test', replicas: [] }], 'one or more'],
    [[{ url: 'tcp://cart.test:1', readinessPath: '/' }], 'needs an http'],
    [[{ url: 'http://a.test' }, { url: 'http://b.test' }], 'listed twice'],
  ])('refuses the configuration %j', (services, message) => {
    expect(() => environmentOf(...services)).toThrow(message);
  });
});
