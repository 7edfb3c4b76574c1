import { ConfigReader } from '@backstage/config';
import { freePort } from '@faultline/test-support';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { createServer as createTcpServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { generate } from 'selfsigned';
import { standIn } from '../__testUtils__/standIn';
import { HttpClient } from './HttpClient';

const clientOf = config =>
  HttpClient.fromConfig(
    new ConfigReader({ source: config }).getConfig('source'),
    { service: 'Store' },
  );

let folder;
beforeAll(async () => (folder = await mkdtemp(join(tmpdir(), 'http-'))));
afterAll(() => rm(folder, { recursive: true }));

it('sends its token, tenant and headers, under the path of its url', async () => {
  const { url, requests } = await standIn(() => ({}));
  await clientOf({
    url: `${url}/prom/`,
    token: 'abc\n',
    tenant: 42,
    headers: { 'X-Team': 'a' },
  }).json('/api', { query: { id: ['1', '&'] } });
  expect(requests[0]).toMatchObject({
    path: '/prom/api',
    headers: {
      authorization: 'Bearer abc',
      'x-scope-orgid': '42',
      'x-team': 'a',
    },
  });
  expect(requests[0].query.getAll('id')).toEqual(['1', '&']);
});

it('reads a rotated token file again', async () => {
  const { url } = await standIn(({ headers }) => headers.authorization);
  const tokenFile = join(folder, 'token');
  const client = clientOf({ url, tokenFile });
  for (const token of ['first', 'second']) {
    await writeFile(tokenFile, token);
    expect(await client.json('/')).toBe(`Bearer ${token}`);
  }
});

it('trusts a private CA only when it is configured', async () => {
  const pems = await generate([{ name: 'commonName', value: 'stand-in' }], {
    keySize: 2048,
    algorithm: 'sha256',
    extensions: [
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
    ],
  });
  const server = createServer(
    { key: pems.private, cert: pems.cert },
    (_, response) => response.end('1'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${server.address().port}`;
  const caFile = join(folder, 'ca.pem');
  await writeFile(caFile, pems.cert);
  try {
    expect(await clientOf({ url, caFile }).json('/')).toBe(1);
    await expect(clientOf({ url }).json('/')).rejects.toThrow('caFile');
  } finally {
    server.close().closeAllConnections();
  }
});

it.each([
  { token: 'MARKER' },
  { basicAuth: { username: 1, password: 'MARKER' } },
  { headers: { 'x-key': 'Key MARKER' } },
])(
  'keeps %j out of errors and logs, even when the service echoes it',
  async secret => {
    const { url } = await standIn(({ headers }, response) =>
      response
        .writeHead(401)
        .end(`Bad: ${headers.authorization ?? headers['x-key']}`),
    );
    const client = clientOf({ url, ...secret });
    const error = await client.json('/').catch(thrown => thrown);
    expect(error.message).toMatch(
      /HTTP 401: Bad: (\w+ )?\*\*\*\. Check its token/,
    );
    expect(inspect([error, client], { depth: 9 })).not.toContain('MARKER');
  },
);

it('follows no redirect', async () => {
  const elsewhere = await standIn(() => ({}));
  const { url } = await standIn((_, response) =>
    response.writeHead(302, { location: elsewhere.url }).end(),
  );
  await expect(clientOf({ url }).json('/')).rejects.toThrow(
    'Redirects are not followed',
  );
  expect(elsewhere.requests).toEqual([]);
});

it('gives up on a reply that stalls, is too large, or is a sign-in page', async () => {
  const { url } = await standIn(({ path }, response) => {
    response.write('<html>Sign in');
    if (path !== '/stall') response.end();
  });
  await expect(
    clientOf({ url, timeoutSeconds: 0.1 }).json('/stall'),
  ).rejects.toThrow('within 0.1 s');
  await expect(clientOf({ url }).json('/', { maxBytes: 5 })).rejects.toThrow(
    'more than 5 bytes',
  );
  await expect(clientOf({ url }).json('/')).rejects.toThrow('is not JSON');
});

it('names the cause where nothing listens', async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  await expect(clientOf({ url }).json('/')).rejects.toThrow(
    `Store at ${url} cannot be reached (ECONNREFUSED)`,
  );
});

it('lets a configured header replace its own, however it is spelt', async () => {
  const { url, requests } = await standIn(() => ({}));
  await clientOf({ url, headers: { Accept: 'text/plain' } }).json('/');
  expect(requests[0].headers.accept).toBe('text/plain');
});

it.each([
  [{}, 2],
  [{ form: { query: 'up' } }, 2],
  [{ json: { fault: 'latency' } }, 1],
])(
  'sends %j %i times over connections that are dropped',
  async (call, tries) => {
    const { url, requests } = await standIn(
      (_, response) => void response.socket.destroy(),
    );
    await expect(clientOf({ url }).send('/', call)).rejects.toThrow(
      'cannot be reached (ECONNRESET)',
    );
    expect(requests).toHaveLength(tries);
  },
);

it.each([{}, { 'content-length': 99 }])(
  'never takes a reply with %j that was cut off for a whole one',
  async headers => {
    const { url } = await standIn((_, response) => {
      response
        .writeHead(200, headers)
        .write('up 1', () => response.socket.destroy());
    });
    await expect(clientOf({ url }).send('/')).rejects.toThrow('ECONNRESET');
  },
);

it('reads past early hints', async () => {
  const { url } = await standIn((_, response) => {
    response.writeEarlyHints({ link: '</a.css>; rel=preload' });
    return 1;
  });
  expect(await clientOf({ url }).json('/')).toBe(1);
});

it('gives up at its timeout while it is still connecting, and names a wrong protocol', async () => {
  const sockets = [];
  const server = createTcpServer(socket => {
    sockets.push(socket.on('error', () => {}));
    socket.once(
      'data',
      data => data.includes('GET /') && socket.end('-ERR\r\n'),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  try {
    await expect(
      clientOf({ url: `https://${address}`, timeoutSeconds: 0.1 }).json('/'),
    ).rejects.toThrow('within 0.1 s');
    await expect(
      clientOf({ url: `http://${address}` }).json('/'),
    ).rejects.toThrow('http:// or https://');
  } finally {
    server.close();
    sockets.forEach(socket => socket.destroy());
  }
});

it("goes through the proxy of Node's own settings, only where they are switched on", async () => {
  const [service, proxy] = [
    await standIn(() => 'direct'),
    await standIn(() => 'proxied'),
  ];
  // Each size of reply has connections of its own, which read the settings anew.
  const ask = (env, maxBytes) => {
    const replaced = jest.replaceProperty(process, 'env', {
      HTTP_PROXY: proxy.url,
      ...env,
    });
    return clientOf({ url: service.url })
      .json('/', { maxBytes })
      .finally(() => replaced.restore());
  };
  expect(await ask({}, 101)).toBe('direct');
  expect(await ask({ NODE_USE_ENV_PROXY: '1' }, 102)).toBe('proxied');
});

it.each([
  [429, '0', 6],
  [429, '3600', 1],
  [503, '0', 3],
  [500, '0', 1],
])('on %i with Retry-After %s tries %i times', async (status, wait, tries) => {
  const { url, requests } = await standIn((_, response) =>
    response.writeHead(status, { 'retry-after': wait }).end(),
  );
  await expect(
    clientOf({ url }).send('/', { retries: 5 }),
  ).rejects.toMatchObject({ status });
  expect(requests).toHaveLength(tries);
});

it.each([
  [{ url: '127.0.0.1:9090' }, 'source.url'],
  [{ url: 'http://me:MARKER@127.0.0.1' }, 'source.url'],
  [{ token: 'MARKER', tokenFile: 'f' }, 'source.tokenFile'],
  [{ caFile: __filename }, 'source.caFile'],
  [{ headers: { a: 'MARKER\n' } }, 'source.headers.a'],
  [{ timeoutSeconds: 0 }, 'source.timeoutSeconds'],
])('names the field of the bad configuration %j', (config, field) => {
  expect(() => clientOf({ url: 'http://127.0.0.1', ...config })).toThrow(
    new RegExp(`^(?!.*MARKER).*'${field}'`),
  );
});
