import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { AddressInfo, connect, createServer } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { freePort, serve, waitFor } from '@faultline/test-support';
import { DelayProxy } from './DelayProxy';
import { ErrorProxy } from './ErrorProxy';

const host = '127.0.0.1';

describe('DelayProxy', () => {
  const echo = createServer({ allowHalfOpen: true }, socket =>
    socket.on('error', () => {}).pipe(socket),
  );
  const toEcho = (proxy: DelayProxy) =>
    proxy.listen({ host, port: (echo.address() as AddressInfo).port });
  beforeAll(() => once(echo.listen(0, host), 'listening'));
  afterAll(() => void echo.close());

  it('keeps every byte in order under jitter and back-pressure, through a half-close', async () => {
    const proxy = new DelayProxy({ latencyMs: 20, jitterMs: 20 });
    const sent = randomBytes(4 * 1024 * 1024);
    const received = await buffer(connect(await toEcho(proxy), host).end(sent));
    expect(received.equals(sent)).toBe(true);
    await proxy.drain();
  });

  it('lets a scrape pass, and hands over what it holds when the fault ends', async () => {
    const proxy = new DelayProxy(
      { latencyMs: 3_600_000, jitterMs: 0 },
      '/metrics',
    );
    const port = await toEcho(proxy);
    expect(
      await text(connect(port, host).end('GET /metrics HTTP/1.1')),
    ).toContain('/metrics');
    const held = connect(port, host);
    held.write('GET /cart HTTP/1.1');
    await waitFor('the call to be held', () => proxy.hits === 1);
    expect(held.bytesRead).toBe(0);
    const [reply] = await Promise.all([text(held), proxy.drain()]);
    expect(reply).toContain('/cart');
  });

  it('resets the caller when the server is down', async () => {
    const proxy = new DelayProxy({ latencyMs: 1, jitterMs: 0 });
    await expect(
      text(connect(await proxy.listen({ host, port: await freePort() }), host)),
    ).rejects.toThrow('ECONNRESET');
    await proxy.drain();
  });
});

describe('ErrorProxy', () => {
  it('forwards a request as it came, fails the others, and spares scrapes', async () => {
    const server = await serve(async (request, reply) => {
      reply
        .writeHead(201, { 'set-cookie': ['a=1', 'b=2'] })
        .end(
          `${request.method} ${request.url} ${
            request.headers.authorization
          } ${await text(request)}`,
        );
    });
    const proxy = new ErrorProxy(
      { type: 'http-error', durationSeconds: 1, status: 503, percent: 100 },
      '/metrics',
    );
    const url = `http://${host}:${await proxy.listen({
      host,
      port: server.port,
    })}`;

    const forwarded = await fetch(`${url}/metrics?a=b`, {
      method: 'POST',
      headers: { authorization: 'key' },
      body: 'é',
    });
    expect([
      forwarded.status,
      forwarded.headers.getSetCookie(),
      await forwarded.text(),
    ]).toEqual([201, ['a=1', 'b=2'], 'POST /metrics?a=b key é']);
    expect((await fetch(`${url}/cart`)).status).toBe(503);
    expect(proxy.hits).toBe(1);
    await Promise.all([proxy.drain(), server.close()]);
  });
});
