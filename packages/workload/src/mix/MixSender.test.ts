import { freePort, serve } from '@faultline/test-support';
import { MixSender } from './MixSender';
import { MAX_BODY_BYTES } from './Reply';

const to = { service: 'cart', namespace: 'shop', name: 'cart' };

let cleanups = [];
afterEach(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
  cleanups = [];
});

async function senderTo(listener, ...requests) {
  const server = await serve(listener);
  const sender = new MixSender(
    (requests.length > 0 ? requests : [{}]).map(request => ({
      to,
      method: 'GET',
      path: '/',
      weight: 1,
      ...request,
    })),
    () => server.url,
  );
  cleanups.push(server.close, () => sender.close());
  return sender;
}
const patient = { timeoutMs: 30_000 };

describe('a plain request', () => {
  it('is sent with the extra headers, and gives what a user would see', async () => {
    const sender = await senderTo((request, response) =>
      response
        .setHeader('content-type', 'text/plain')
        .end(request.headers.traceparent),
    );
    expect(
      await sender.send(0, { ...patient, headers: { traceparent: 'mark' } }),
    ).toMatchObject({
      ok: true,
      status: 200,
      contentType: 'text/plain',
      body: 'mark',
      truncated: false,
    });
  });

  it('keeps only the start of a long body', async () => {
    const sender = await senderTo((_, response) =>
      response.end('x'.repeat(3 * MAX_BODY_BYTES)),
    );
    const { ok, body, truncated } = await sender.send(0, patient);
    expect([ok, body.length, truncated]).toEqual([true, MAX_BODY_BYTES, true]);
  });

  it.each([
    ['status', 30_000, (_, response) => response.writeHead(503).end()],
    ['reset', 30_000, request => request.socket.destroy()],
    ['timeout', 50, () => {}],
    ['timeout', 50, (_, response) => response.write('a body that never ends')],
  ])('fails by %s', async (failure, timeoutMs, listener) => {
    const sender = await senderTo(listener);
    expect(await sender.send(0, { timeoutMs })).toMatchObject({
      ok: false,
      failure,
    });
  });

  it('is refused where nothing listens', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const sender = new MixSender(
      [{ to, method: 'GET', path: '/', weight: 1 }],
      () => url,
    );
    expect(await sender.send(0, patient)).toMatchObject({
      failure: 'refused',
      cause: 'ECONNREFUSED',
    });
  });

  it('rejects when its signal aborts', async () => {
    const stopper = new AbortController();
    const sender = await senderTo(() => stopper.abort(new Error('Stopped.')));
    await expect(
      sender.send(0, { ...patient, signal: stopper.signal }),
    ).rejects.toThrow('Stopped.');
  });
});
