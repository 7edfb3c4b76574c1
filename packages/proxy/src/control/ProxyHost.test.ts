import { freePort, serve, waitFor } from '@faultline/test-support';
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { ProxyHost } from './ProxyHost';
import { serveControl, tokenDigest } from './serveControl';

const LOOPBACK = '127.0.0.1';
const MARK = 'a'.repeat(32);
const marked = { traceparent: `00-${MARK}-${'1'.repeat(16)}-01` };
const closers = [];
afterEach(async () => {
  for (const close of closers.splice(0)) await close();
});

async function proxyTo(upstreamPort, lifeMs = 60_000) {
  const port = await freePort();
  const host = await ProxyHost.start([
    {
      from: 'a',
      to: 'b',
      listen: { host: LOOPBACK, port },
      upstream: { host: LOOPBACK, port: upstreamPort },
    },
  ]);
  closers.push(() => host.close());
  const deadline = new Date(Date.now() + lifeMs).toISOString();
  host.begin('s', { fault: { type: 'sweep' }, deadline });
  return {
    host,
    port,
    url: `http://${LOOPBACK}:${port}`,
    report: () => host.command('s', {}),
    mark: (kind?, more = {}) =>
      host.command('s', {
        round: {
          marks: { [MARK]: kind ? [{ to: 'b', kind }] : [] },
          delayMs: 50,
          patienceMs: 60_000,
          loseWriteReplies: false,
          ...more,
        },
      }),
  };
}

async function listening(server) {
  await once(server.listen(0, LOOPBACK), 'listening');
  closers.push(() => void server.close());
  return server.address().port;
}

async function overHttp1(listener, lifeMs?) {
  const upstream = await serve(listener);
  closers.push(upstream.close);
  return proxyTo(upstream.port, lifeMs);
}

const send = (url, options = {}) =>
  new Promise(resolve =>
    http
      .request(url, { agent: false, ...options }, reply =>
        text(reply).then(body => resolve(`${reply.statusCode} ${body}`)),
      )
      .on('error', error => resolve(error.code))
      .end(),
  );

describe('over HTTP/1.1', () => {
  it('faults marked calls alone, and records nothing secret of them', async () => {
    const { url, mark, report } = await overHttp1((_, reply) =>
      reply.end('fine'),
    );
    mark('error');
    const path = '/carts/u42/items?token=hush';
    const stranger = { traceparent: marked.traceparent.replace('a', 'b') };
    expect(await send(url + path, { headers: marked })).toMatch(/^503/);
    expect(await send(url + path, { headers: stranger })).toBe('200 fine');
    expect(await send(url + path)).toBe('200 fine');
    await waitFor('the counts', () => report().unmarked.b.calls === 2);
    expect(report().calls).toMatchObject([
      { operation: 'GET /carts/{id}/items', fault: 'error', status: 503 },
    ]);
    expect(JSON.stringify(report())).not.toMatch(/hush|u42/);
  });

  it('streams both bodies', async () => {
    const { url } = await overHttp1((call, reply) => call.pipe(reply));
    const call = http.request(url, { method: 'POST', agent: false });
    call.write('first');
    const [reply] = await once(call, 'response');
    expect(String((await once(reply, 'data'))[0])).toBe('first');
    call.end('second');
    expect(await text(reply)).toBe('second');
  });

  it('loses the reply to a write only by opt-in', async () => {
    let writes = 0;
    const { url, mark } = await overHttp1((_, reply) =>
      reply.end(`${++writes}`),
    );
    const post = () => send(url, { method: 'POST', headers: marked });
    mark('lost-reply');
    expect(await post()).toBe('200 1');
    mark('lost-reply', { loseWriteReplies: true });
    expect([await post(), writes]).toEqual(['ECONNRESET', 2]);
  });

  it('never delivers a delayed call whose caller has left', async () => {
    const seen = [];
    const { url, mark, report } = await overHttp1((call, reply) =>
      reply.end(String(seen.push(call.method))),
    );
    mark('delay', { delayMs: 60_000 });
    const leave = new AbortController();
    const sent = send(url, {
      method: 'POST',
      headers: marked,
      signal: leave.signal,
    });
    await waitFor('the call', () => report().calls.length);
    leave.abort();
    await sent;
    await waitFor('its end', () => report().calls[0].end === 'abandoned');
    mark();
    await send(url);
    expect(seen).toEqual(['GET']);
  });

  it('lets go of what it holds at its own deadline', async () => {
    const { url, mark, report } = await overHttp1(
      (_, reply) => reply.end('fine'),
      1500,
    );
    mark('hang');
    expect(await send(url, { headers: marked })).toBe('ECONNRESET');
    expect(report).toThrow('is not running');
    expect(await send(url, { headers: marked })).toBe('200 fine');
  });

  it('declines an offer of HTTP/2, and so keeps the call in sight', async () => {
    const { url, mark } = await overHttp1((call, reply) =>
      reply.end(`${call.headers.upgrade}`),
    );
    const offer = {
      connection: 'Upgrade, HTTP2-Settings',
      upgrade: 'h2c',
      'http2-settings': '',
    };
    mark('error');
    expect(await send(url, { headers: offer })).toBe('200 undefined');
    expect(await send(url, { headers: { ...offer, ...marked } })).toMatch(
      /^503/,
    );
  });

  it('outlives a reply that Node refuses to write', async () => {
    const replies = [
      '204 No Content\r\nTrailer: x',
      '099 Odd\r\nContent-Length: 0',
      '200 OK\r\nContent-Length: 0',
    ];
    const { url } = await proxyTo(
      await listening(
        net.createServer(socket =>
          socket.once('data', () =>
            socket.end(
              `HTTP/1.1 ${replies.shift()}\r\nConnection: close\r\n\r\n`,
            ),
          ),
        ),
      ),
    );
    expect([await send(url), await send(url), await send(url)]).toEqual([
      '204 ',
      'ECONNRESET',
      '200 ',
    ]);
  });

  it('finishes the calls in flight when it closes', async () => {
    const waiting = [];
    const { url, host } = await overHttp1((_, reply) => waiting.push(reply));
    const sent = send(url);
    await waitFor('the call', () => waiting.length);
    const closed = host.close(60_000);
    waiting[0].end('late');
    expect(await sent).toBe('200 late');
    await closed;
  });
});

describe('over gRPC', () => {
  async function overGrpc(answer) {
    const proxy = await proxyTo(
      await listening(
        http2
          .createServer()
          .on('stream', stream => answer(stream.on('error', () => {}))),
      ),
    );
    const session = http2.connect(proxy.url).on('error', () => {});
    closers.unshift(() => session.destroy());
    const start = (headers = {}) =>
      session.request({
        ':method': 'POST',
        ':path': '/shop.Stock/GetCount',
        'content-type': 'application/grpc',
        ...headers,
      });
    const call = (headers?) =>
      new Promise(resolve => {
        const seen = { body: '' };
        const note = received => (seen.status = received['grpc-status']);
        start(headers)
          .on('response', note)
          .on('trailers', note)
          .on('data', chunk => (seen.body += chunk))
          .on('error', () => (seen.cut = true))
          .on('close', () => resolve(seen))
          .end('ping');
      });
    return { ...proxy, start, call };
  }

  function echo(stream) {
    stream.respond({ ':status': 200 }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 }));
    stream.pipe(stream);
  }

  it('faults one stream, and spares the others on its connection', async () => {
    const { call, mark, report } = await overGrpc(echo);
    const fine = { body: 'ping', status: '0' };
    for (const [kind, expected] of [
      [undefined, fine],
      ['delay', fine],
      ['error', { body: '', status: '14' }],
      ['reset', { body: '', cut: true }],
      ['lost-reply', { body: '', cut: true }],
    ]) {
      mark(kind);
      expect(await Promise.all([call(marked), call()])).toEqual([
        expected,
        fine,
      ]);
    }
    mark();
    await call(marked);
    await waitFor('its end', () => report().calls[0].end !== 'open');
    expect(report().calls).toMatchObject([
      {
        operation: 'shop.Stock/GetCount',
        effect: 'read',
        end: 'answered',
        grpcStatus: 0,
      },
    ]);
  });

  it('passes a cancellation on, and a broken reply as broken', async () => {
    const streams = [];
    const { start, call, mark, report } = await overGrpc(stream =>
      streams.push(stream.resume()),
    );
    mark();
    const first = start(marked).on('error', () => {});
    await waitFor('the call', () => streams.length === 1);
    first.close(http2.constants.NGHTTP2_CANCEL);
    await waitFor('the cancellation', () => streams[0].closed);
    expect(report().calls[0].end).toBe('abandoned');

    const second = call();
    await waitFor('the call', () => streams.length === 2);
    streams[1].respond({ ':status': 200 });
    streams[1].write('half', () => streams[1].destroy(new Error('Crash')));
    expect(await second).toMatchObject({ cut: true });
  });
});

it.each([
  ['the caller', '\x16\x03\x01hello'],
  ['the server', ''],
])(
  'passes on another protocol in which %s speaks first, and counts it',
  async (_, opening) => {
    const { port, report } = await proxyTo(
      await listening(
        net.createServer(socket => {
          socket.on('error', () => {});
          if (opening) socket.pipe(socket);
          else socket.write('welcome');
        }),
      ),
    );
    const socket = net.connect(port, LOOPBACK);
    socket.write(opening);
    expect(String((await once(socket, 'data'))[0])).toBe(opening || 'welcome');
    socket.destroy();
    expect(report().unmarked.b.opaque).toBe(1);
  },
);

it('takes commands only with the token', async () => {
  const { host } = await proxyTo(await freePort());
  const control = await serveControl(
    { host: LOOPBACK, port: 0, digest: tokenDigest('right') },
    request => host.answer(request),
  );
  closers.push(control.close);
  const end = token =>
    send(`http://${LOOPBACK}:${control.port}/faults/s`, {
      method: 'DELETE',
      headers: token && { authorization: `Bearer ${token}` },
    });
  for (const token of [undefined, 'wrong', tokenDigest('right')])
    expect(await end(token)).toMatch(/^401/);
  expect(host.command('s', {}).calls).toEqual([]);
  expect(await end('right')).toMatch(/^200.*"absent"/);
});
