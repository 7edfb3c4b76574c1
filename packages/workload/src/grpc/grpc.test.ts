import { freePort, waitFor } from '@faultline/test-support';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterTest, PATIENT, plan, startLoad } from '../__testUtils__/loads';
import { MixSender } from '../mix/MixSender';

const FILES = ['stock.proto', 'item.proto'].map(file =>
  join(__dirname, '__fixtures__', file),
);
const PROTOS = FILES.map(file => readFileSync(file, 'utf8'));
const call = (name, more = {}) => ({
  method: 'GRPC',
  path: `/shop.v1.Stock/${name}`,
  ...more,
});

async function startStock({ reflects = true, port = 0 } = {}) {
  const definition = loadSync(FILES, {
    keepCase: true,
    longs: String,
    enums: String,
  });
  const calls = [];
  const server = new Server();
  server.addService(definition['shop.v1.Stock'], {
    GetItem(asked, answer) {
      calls.push({
        request: asked.request,
        metadata: asked.metadata.getMap(),
        peer: asked.getPeer(),
      });
      const { item_id: id } = asked.request;
      if (id === '404') answer({ code: 5 });
      else if (id !== '408') answer(null, { item_id: id, size: 'LARGE' });
    },
    ListItems(stream) {
      stream.write({ item_id: '9007199254740993' });
      stream.write({ item_id: '2' });
      stream.end();
    },
  });
  if (reflects) new ReflectionService(definition).addToServer(server);
  const bound = await new Promise(resolve =>
    server.bindAsync(
      `127.0.0.1:${port}`,
      ServerCredentials.createInsecure(),
      (_, each) => resolve(each),
    ),
  );
  afterTest(() => server.forceShutdown());
  return { url: `http://127.0.0.1:${bound}`, calls, server };
}

function senderOf(url, requests, headerSets) {
  const sender = new MixSender(plan(requests, headerSets), () => url);
  afterTest(() => sender.close());
  return sender;
}

describe.each([
  ['reflection', true, {}],
  ['.proto files', false, { protos: PROTOS }],
])('with types from %s', (_, reflects, source) => {
  it('sends JSON as the message and headers as metadata, and gives the reply as JSON', async () => {
    const stock = await startStock({ reflects });
    const body =
      '{"item_id":7,"size":"LARGE","offsets":[-1,2],"asOf":"2026-01-01T00:00:00.5Z","limit":3,"labels":{"a":"b"}}';
    const sender = senderOf(
      stock.url,
      [call('GetItem', { ...source, body, headerSet: 'key' })],
      {
        key: { services: ['cart'], headers: { 'X-Key': 'k' } },
      },
    );
    const reply = await sender.send(0, {
      ...PATIENT,
      headers: { traceparent: 'mark' },
    });
    expect(reply).toMatchObject({
      ok: true,
      status: 0,
      contentType: 'application/json',
    });
    expect(JSON.parse(reply.body)).toEqual({
      itemId: '7',
      size: 'LARGE',
      inStock: false,
    });
    expect(stock.calls).toMatchObject([
      {
        request: {
          item_id: '7',
          size: 'LARGE',
          offsets: [-1, 2],
          as_of: { seconds: '1767225600', nanos: 5e8 },
          limit: { value: 3 },
          labels: { a: 'b' },
        },
        metadata: { traceparent: 'mark', 'x-key': 'k' },
      },
    ]);
  });

  it("takes a value from a stream's replies into the next call", async () => {
    const stock = await startStock({ reflects });
    const steps = [
      call('ListItems', { ...source, take: { id: { json: '0.itemId' } } }),
      call('GetItem', {
        body: '{"itemId":"{{id}}"}',
        expectedBody: { json: { itemId: '9007199254740993' } },
      }),
    ].map(step => ({ ...step, journey: 'look' }));
    expect(await senderOf(stock.url, steps).send(1, PATIENT)).toMatchObject({
      ok: true,
    });
  });

  it('quotes no taken value in a failure', async () => {
    const stock = await startStock({ reflects });
    const steps = [
      call('ListItems', { ...source, take: { id: { json: '0.itemId' } } }),
      call('GetItem', { body: '{"{{id}}":1}' }),
    ].map(step => ({ ...step, journey: 'look' }));
    expect(await senderOf(stock.url, steps).send(1, PATIENT)).toMatchObject({
      cause: 'it is not valid with the taken values',
    });
  });

  it.each([
    [call('GetItem', { body: '{"id":1}' }), 'has no field id. It has: itemId,'],
    [
      call('GetItem', { body: '{"itemId":"one"}' }),
      'itemId has the wrong type',
    ],
    [call('GetItem', { body: '{"size":"HUGE"}' }), 'size has the wrong type'],
    [call('Get'), 'has no method Get. It has: GetItem, ListItems'],
    [
      { ...call(''), path: '/shop.Stock/GetItem' },
      'there is no service shop.Stock',
    ],
  ])('does not start with %j', async (request, message) => {
    const stock = await startStock({ reflects });
    await expect(
      startLoad(stock.url, plan([{ ...request, ...source }])),
    ).rejects.toThrow(message);
    expect(stock.calls).toEqual([]);
  });
});

it.each([
  [{}, 'no reflection. Turn it on, or give the request its .proto files'],
  [{ protos: [PROTOS[0]] }, 'Give every file'],
])('says what is missing with %#', async (source, message) => {
  const { url } = await startStock({ reflects: false });
  await expect(startLoad(url, plan([call('GetItem', source)]))).rejects.toThrow(
    message,
  );
});

it('judges by the code, and tells a timeout, a reset and a refusal apart', async () => {
  const stock = await startStock({ reflects: false });
  const sender = senderOf(stock.url, [
    call('GetItem', { body: '{"itemId":404}', protos: PROTOS }),
    call('GetItem', { body: '{"itemId":404}', expectedStatus: 5 }),
    call('GetItem', { body: '{"itemId":408}' }),
  ]);
  expect(await sender.send(0, PATIENT)).toMatchObject({
    failure: 'status',
    cause: 'gRPC NOT_FOUND',
  });
  expect((await sender.send(1, PATIENT)).ok).toBe(true);
  const cut = sender.send(2, PATIENT);
  await waitFor('the call', () => stock.calls.length === 3);
  expect((await sender.send(2, { timeoutMs: 50 })).failure).toBe('timeout');
  stock.server.forceShutdown();
  expect((await cut).failure).toBe('reset');
  expect((await sender.send(0, PATIENT)).failure).toBe('refused');
});

it('spreads a heavy load over connections, and sees a server that is back', async () => {
  const port = await freePort();
  const stock = await startStock({ port });
  const load = await startLoad(stock.url, plan([call('GetItem')]), {
    rps: 150,
    inThread: true,
  });
  await load.until('100 replies', () => load.total('succeeded') >= 100);
  expect(load.causes()).toEqual([]);
  const { size } = new Set(stock.calls.map(({ peer }) => peer));
  expect(size).toBeGreaterThanOrEqual(5);
  expect(size).toBeLessThan(stock.calls.length);

  stock.server.forceShutdown();
  await load.until('a refusal', () => load.causes().includes('ECONNREFUSED'));
  await startStock({ port });
  await load.until(
    'a clean tick',
    () => load.ticks.at(-1).succeeded && !load.ticks.at(-1).failed,
  );
});
