import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { JsonObject, JsonValue } from '@backstage/types';
import { testPeer } from '@faultline/plugin-chaos-node/testUtils';
import { freePort, LocalServer, serve, waitFor } from '@faultline/test-support';
import { hostsEnvironmentProvider } from './hostsEnvironmentProvider';

const signal = new AbortController().signal;
const { service: cart, deployment } = testPeer('cart');

describe("a host's revision", () => {
  const STARTED = 'process_start_time_seconds 1.79870018193e+09';
  const build = (labels: string) => `app_build_info{${labels}} 1`;
  let pages: Record<string, string>;
  let server: LocalServer;

  async function revisionWith(
    served: typeof pages,
    service: JsonObject = {},
    signals?: JsonValue,
  ) {
    pages = served;
    const services = [{ service: 'cart', url: server.url, ...service }];
    return hostsEnvironmentProvider
      .create({
        name: 'staging',
        config: new ConfigReader({ services, signals }),
        logger: mockServices.logger.mock(),
      })
      .revisionOf(deployment, signal);
  }

  beforeAll(async () => {
    server = await serve(({ url }, response) =>
      response.writeHead(url! in pages ? 200 : 500).end(pages[url!] ?? STARTED),
    );
  });
  afterAll(() => server.close());

  it.each([
    ['/metrics', STARTED, 'process_start_time_seconds 1798700281'],
    [
      '/actuator/prometheus',
      'process_start_time_seconds{app="a b"} 1.798700852861E9',
      'process_start_time_seconds{app="a b"} 1.798700952861E9',
    ],
    ['/metrics', build('commit="0a1b2c3"'), build('commit="4d5e6f7"')],
    [
      '/metrics',
      `${STARTED}\n${build('version="1"')}`,
      `${STARTED}\n${build('version="2"')}`,
    ],
  ])('follows %s from %j to %j, and no counter', async (path, then, now) => {
    const before = await revisionWith({ [path]: `${then}\nhits 1` });
    expect(before).toEqual(expect.any(String));
    expect(await revisionWith({ [path]: `${then}\nhits 2` })).toBe(before);
    expect([before, undefined]).not.toContain(
      await revisionWith({ [path]: now }),
    );
  });

  it('is the same whichever worker answers', async () => {
    const other = STARTED.replace('193e', '199e');
    expect(await revisionWith({ '/metrics': other })).toBe(
      await revisionWith({ '/metrics': STARTED }),
    );
  });

  it.each([
    ['answers 500 to everything', {}],
    ['serves a web page', { '/metrics': '<html>Welcome</html>' }],
    [
      'names only a version',
      { '/metrics': build('version="(devel)",revision="unknown"') },
    ],
  ])('is unknown where the service %s', async (_, served) => {
    expect(await revisionWith(served)).toBeUndefined();
  });

  it('is unknown while one replica does not answer', async () => {
    const replicas = [
      { name: 'up', url: server.url },
      { name: 'down', url: `http://127.0.0.1:${await freePort()}` },
    ];
    expect(
      await revisionWith({ '/metrics': STARTED }, { replicas }),
    ).toBeUndefined();
  });

  it('is read where the signals are', async () => {
    expect(
      await revisionWith(
        { '/stats': STARTED },
        { url: `tcp://127.0.0.1:${await freePort()}` },
        [{ type: 'metrics', path: '/stats', ports: { cart: server.port } }],
      ),
    ).toBe(await revisionWith({ '/metrics': STARTED }));
  });

  it('follows the versionPath alone, and so outlasts a restart', async () => {
    const at = (version: string, metrics: string) =>
      revisionWith(
        { '/version': version, '/metrics': metrics },
        { versionPath: '/version' },
      );
    expect(await at('v1', STARTED)).toBe(await at('v1', ''));
    expect(await at('v1', STARTED)).not.toBe(await at('v2', STARTED));
  });
});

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
      replicasUnknown: true,
      replicas: [{ name: 'cart', ready: true }],
      hosts: ['127.0.0.1', 'cart.test'],
    });
    expect(
      await environment.find(testPeer('ads').service, signal),
    ).toBeUndefined();
  });

  it('knows how many replicas there are only where they are listed', async () => {
    const service = { url: healthy.url, replicas: replicas.slice(0, 1) };
    expect(await environmentOf(service).find(cart, signal)).toMatchObject({
      desiredReplicas: 1,
      replicasUnknown: false,
    });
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
