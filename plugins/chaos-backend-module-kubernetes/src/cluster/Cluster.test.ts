import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { namespaceObject } from '../__testUtils__/objects';
import { StandInCluster, TOKEN } from '../__testUtils__/StandInCluster';
import { checkRights } from './checkRights';
import { Cluster } from './Cluster';
import { inClusterSource, kubeconfigSource } from './ClusterSource';

const signal = new AbortController().signal;
const read = { path: '/api/v1/namespaces/shop' };
let server;
let folder;
let file;

beforeEach(async () => {
  server = await StandInCluster.start();
  server.objects = [namespaceObject('shop')];
  folder = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
  file = join(folder, 'config');
});
afterEach(async () => {
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
  await server.close();
});

function writeKubeconfig(user, url = server.url) {
  const cluster = address => ({
    server: address,
    'insecure-skip-tls-verify': true,
  });
  writeFileSync(
    file,
    JSON.stringify({
      'current-context': 'other',
      clusters: [
        { name: 'other', cluster: cluster(`${server.url}/other`) },
        { name: 'test', cluster: cluster(url) },
      ],
      users: [{ name: 'user', user }],
      contexts: ['other', 'test'].map(name => ({
        name,
        context: { cluster: name, user: 'user' },
      })),
    }),
  );
}

function connect(user = { token: TOKEN }, url = server.url) {
  writeKubeconfig(user, url);
  return Cluster.from(kubeconfigSource(file, 'test'));
}

const plugin = script => ({
  exec: {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: process.execPath,
    args: ['-e', script],
  },
});
const messageOf = promise =>
  promise.then(
    () => 'no error',
    error => error.message,
  );

it("uses the named context, not the current one, and keeps the server's path prefix", async () => {
  const cluster = await connect(undefined, `${server.url}/k8s/c-1/`);
  await cluster.request(read, signal);
  expect(server.calls).toMatchObject([
    {
      url: `/k8s/c-1${read.path}`,
      headers: { authorization: `Bearer ${TOKEN}` },
    },
  ]);
});

it('reads a tokenFile beside the kubeconfig at every call, in place of a token', async () => {
  const cluster = await connect({ token: 'stale', tokenFile: 'token' });
  await expect(cluster.request(read, signal)).rejects.toThrow(
    join(folder, 'token'),
  );
  for (const token of ['first', 'second']) {
    writeFileSync(join(folder, 'token'), `${token}\n`);
    await cluster.request(read, signal);
  }
  expect(server.calls.map(({ headers }) => headers.authorization)).toEqual([
    'Bearer first',
    'Bearer second',
  ]);
});

it('finds an exec plugin beside the kubeconfig', async () => {
  writeFileSync(
    join(folder, 'sign-in'),
    `#!/bin/sh\necho '${JSON.stringify({ status: { token: TOKEN } })}'`,
    { mode: 0o700 },
  );
  await (
    await connect({ exec: { command: './sign-in' } })
  ).request(read, signal);
  expect(server.calls[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
});

it('runs an exec plugin once for many calls', async () => {
  const runs = join(folder, 'runs');
  const status = { token: TOKEN, expirationTimestamp: '2999-01-01T00:00:00Z' };
  const cluster = await connect(
    plugin(
      `fs.appendFileSync(${JSON.stringify(
        runs,
      )}, 'x'); console.log('${JSON.stringify({ status })}')`,
    ),
  );
  await Promise.all([1, 2, 3].map(() => cluster.request(read, signal)));
  await cluster.request(read, signal);
  expect(readFileSync(runs, 'utf8')).toBe('x');
  expect(server.calls.map(({ headers }) => headers.authorization)).toEqual(
    Array(4).fill(`Bearer ${TOKEN}`),
  );
});

it.each([
  `console.error('${TOKEN}'); process.exit(1)`,
  `console.log('${TOKEN}')`,
])("keeps a broken plugin's output to itself: %s", async script => {
  const message = await messageOf(
    (await connect(plugin(script))).request(read, signal),
  );
  expect(message).toContain('gave no credentials');
  expect(message).not.toContain(TOKEN);
});

describe('after a 401', () => {
  beforeEach(() => {
    server.intercept = ({ headers }, response) =>
      headers.authorization !== 'Bearer rotated' &&
      !!response.writeHead(401).end();
  });

  it('picks up a rotated token', async () => {
    const cluster = await connect();
    writeKubeconfig({ token: 'rotated' });
    expect(await cluster.request(read, signal)).toMatchObject({
      kind: 'Namespace',
    });
  });

  it('does not follow the file to another cluster', async () => {
    const cluster = await connect();
    writeKubeconfig({ token: 'rotated' }, `${server.url}/elsewhere`);
    await expect(cluster.request(read, signal)).rejects.toMatchObject({
      status: 401,
    });
  });
});

it('gives up on a stalled reply, without claiming a status', async () => {
  const stopper = new AbortController();
  server.intercept = (_, response) => {
    response.write('{"items":', () => stopper.abort());
    return true;
  };
  await expect(
    (await connect()).request(read, stopper.signal),
  ).rejects.toMatchObject({
    message: expect.stringContaining('did not answer in time'),
    status: undefined,
  });
});

it('repeats a read on a closed connection, but never a write', async () => {
  const cluster = await connect();
  await cluster.request(read, signal);
  server.intercept = (_, response) =>
    server.calls.length % 2 === 0 && !!response.destroy();
  await cluster.request(read, signal);
  await expect(
    cluster.request({ ...read, method: 'POST', body: {} }, signal),
  ).rejects.toThrow('Cannot reach');
  expect(server.calls.map(({ method }) => method)).toEqual([
    'GET',
    'GET',
    'GET',
    'POST',
  ]);
});

it.each([
  [502, 'The cluster answered 502'],
  [200, 'did not answer with JSON'],
])(
  "does not repeat a proxy's page with status %i",
  async (status, expected) => {
    server.intercept = ({ headers }, response) =>
      !!response.writeHead(status).end(`<p>${headers.authorization}`);
    const message = await messageOf((await connect()).request(read, signal));
    expect(message).toContain(expected);
    expect(message).not.toContain(TOKEN);
  },
);

it('names the rights that are missing', async () => {
  server.intercept = ({ body }, response) =>
    body.spec.resourceAttributes.subresource === 'log' &&
    !!response.end('{"status":{"allowed":false}}');
  const rights = ['pods', 'pods/log'].map(resource => ({
    verb: 'get',
    resource,
  }));
  expect(
    await checkRights(
      await connect(),
      { id: 'rights', namespace: 'shop', rights },
      signal,
    ),
  ).toMatchObject({
    passed: false,
    message: 'In shop, Faultline may not get pods/log.',
  });
});

describe('a source', () => {
  it('lists the contexts that there are, and never quotes a broken file', async () => {
    writeKubeconfig({ token: TOKEN });
    await expect(kubeconfigSource(file, 'tset')()).rejects.toThrow(
      'Its contexts: other, test',
    );
    writeFileSync(file, `users: [{token: ${TOKEN}`);
    const message = await messageOf(kubeconfigSource(file, 'test')());
    expect(message).toContain('not a valid kubeconfig');
    expect(message).not.toContain(TOKEN);
  });

  it("takes the pod's own cluster only inside a pod", async () => {
    const variables = jest.replaceProperty(process, 'env', {});
    await expect(inClusterSource()).rejects.toThrow(
      'not running in a Kubernetes pod',
    );
    variables.replaceValue({
      KUBERNETES_SERVICE_HOST: '127.0.0.1',
      KUBERNETES_SERVICE_PORT: '6443',
    });
    expect(await inClusterSource()).toMatchObject({
      users: [{ name: 'inClusterUser' }],
    });
  });
});
