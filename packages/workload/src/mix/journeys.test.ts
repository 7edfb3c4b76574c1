import { serve, waitFor } from '@faultline/test-support';
import fc from 'fast-check';
import { text } from 'node:stream/consumers';
import { afterTest, PATIENT, plan, startLoad } from '../__testUtils__/loads';
import { MixSender } from './MixSender';
import { ReplyReader } from './ReplyReader';
import { User } from './User';

const PASSWORD = 'marker p&ss';
const signInWith = password => ({
  shopper: {
    services: ['cart'],
    signIn: [
      { path: '/enter', take: { csrf: { after: 'value="', before: '"' } } },
      {
        path: '/enter',
        form: { csrf: '{{csrf}}', password },
        expectedStatus: 303,
      },
    ],
  },
});
const ORDER = [
  {
    method: 'POST',
    path: '/orders',
    body: '{"note":"{{random}}"}',
    take: { id: { json: 'order.id' } },
    weight: 2,
  },
  { path: '/orders/{{id}}', expectedBody: { contains: '{{random}}' } },
].map(step => ({ ...step, journey: 'order', headerSet: 'shopper' }));

/** Signs in by a form, and shows an order only to the browser that placed it. */
async function startShop() {
  const shop = {
    url: '',
    session: 'first',
    signIns: 0,
    isBroken: false,
    seen: [],
  };
  const orders = [];
  const server = await serve(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    const cookies = new URLSearchParams(headers.cookie?.replaceAll('; ', '&'));
    shop.seen.push(
      [method, url, headers.traceparent].filter(Boolean).join(' '),
    );
    if (url === '/enter' && method === 'GET')
      return response
        .writeHead(200, {
          'content-type': 'text/html',
          'set-cookie': 'visit=1; Secure; Domain=shop.example',
        })
        .end('<input value="a&#43;b">');
    if (url === '/enter') {
      shop.signIns++;
      const form = new URLSearchParams(body);
      const isRight =
        cookies.has('visit') &&
        form.get('csrf') === 'a+b' &&
        form.get('password') === PASSWORD;
      return response
        .writeHead(
          isRight ? 303 : 200,
          isRight
            ? { 'set-cookie': [`sid=${shop.session}`, 'visit=; Max-Age=0'] }
            : {},
        )
        .end();
    }
    if (cookies.get('sid') !== shop.session || cookies.has('visit'))
      return response.writeHead(302, { location: '/enter?next=1' }).end();
    if (shop.isBroken) return response.writeHead(503).end();
    if (method === 'POST') {
      const id = orders.push(body);
      return response
        .writeHead(201, { 'set-cookie': `basket=${id}` })
        .end(JSON.stringify({ order: { id } }));
    }
    const id = url.split('/')[2];
    return response.end(cookies.get('basket') === id ? orders[id - 1] : 'none');
  });
  afterTest(server.close);
  return Object.assign(shop, { url: server.url });
}

function senderOf(url, requests, headerSets) {
  const sender = new MixSender(plan(requests, headerSets), () => url);
  afterTest(() => sender.close());
  return sender;
}

describe('a journey', () => {
  it('signs in once, and marks only the step under test', async () => {
    const shop = await startShop();
    const sender = senderOf(shop.url, ORDER, signInWith(PASSWORD));
    const marked = { ...PATIENT, headers: { traceparent: 'mark' } };
    expect(await sender.send(1, marked)).toMatchObject({ ok: true });
    expect(await sender.send(0, marked)).toMatchObject({
      ok: true,
      status: 201,
    });
    expect(shop.seen).toEqual([
      'GET /enter',
      'POST /enter',
      'POST /orders',
      'GET /orders/1 mark',
      'POST /orders mark',
    ]);
  });

  it('may begin before its user is signed in', async () => {
    const shop = await startShop();
    const steps = [{ path: '/', journey: 'order' }, ...ORDER];
    const sender = senderOf(shop.url, steps, signInWith(PASSWORD));
    expect(await sender.send(2, PATIENT)).toMatchObject({ ok: true });
  });

  it('fails where its own cookie only gets it to a sign-in page', async () => {
    const server = await serve((_, response) =>
      response
        .writeHead(302, { location: '/login', 'set-cookie': 'a=1' })
        .end(),
    );
    afterTest(server.close);
    const steps = ['/', '/home'].map(path => ({ path, journey: 'visit' }));
    const sender = senderOf(server.url, steps);
    expect(await sender.send(0, PATIENT)).toMatchObject({ ok: true });
    expect(await sender.send(1, PATIENT)).toMatchObject({
      cause: 'not signed in',
    });
  });

  it('is unsent, and not failed, after an earlier step fails', async () => {
    const shop = Object.assign(await startShop(), { isBroken: true });
    expect(
      await senderOf(shop.url, ORDER, signInWith(PASSWORD)).send(1, PATIENT),
    ).toMatchObject({
      failure: 'unsent',
      cause: 'the earlier step POST /orders failed (HTTP 503)',
    });
  });

  it('runs from the load thread, with every step in the rate and counted as a route', async () => {
    const shop = await startShop();
    const startedAt = performance.now();
    const requests = plan(
      [...ORDER, { path: '/me', headerSet: 'shopper' }],
      signInWith(PASSWORD),
    );
    const load = await startLoad(shop.url, requests, { inThread: true });
    await load.until('50 replies', () => load.total('succeeded') >= 50);
    expect([load.causes(), shop.signIns]).toEqual([[], 1]);
    expect(load.total('sent')).toBeLessThan(
      3 + (performance.now() - startedAt) / 25,
    );
    const groups = load.ticks.flatMap(tick => tick.groups);
    const shares = [0, 1, 2].map(
      index =>
        groups
          .filter(group => group.request === index)
          .reduce((sum, group) => sum + group.succeeded, 0) /
        load.total('succeeded'),
    );
    expect(shares).toEqual(
      [0.4, 0.4, 0.2].map(share => expect.closeTo(share, 0.6)),
    );
  });

  it('keeps a value from climbing out of its path, or into another header', async () => {
    const seen = [];
    const server = await serve((request, response) => {
      seen.push(request.url);
      response.end('{"up":"../admin","line":"a\\r\\nx-admin: 1"}');
    });
    afterTest(server.close);
    const take = { up: { json: 'up' }, line: { json: 'line' } };
    for (const step of [
      { path: '/files/{{up}}' },
      { path: '/b', headers: { 'x-note': '{{line}}' } },
    ]) {
      const steps = [{ path: '/a', take }, step].map(each => ({
        ...each,
        journey: 'j',
      }));
      expect((await senderOf(server.url, steps).send(1, PATIENT)).failure).toBe(
        'unsent',
      );
    }
    expect(seen).toEqual(['/a', '/a']);
  });

  it('carries any value whole into a query and a JSON body', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), value => {
        const user = new User();
        user.values.set('v', value);
        const { path, body } = user.fillRequest({
          path: '/a?q={{v}}',
          body: '{"q":"{{v}}"}',
        });
        expect(new URL(path, 'http://127.0.0.1').searchParams.get('q')).toBe(
          value,
        );
        expect(JSON.parse(body).q).toBe(value);
      }),
      { seed: 3 },
    );
  });
});

describe('a sign-in', () => {
  const ME = [{ path: '/me', headerSet: 'shopper' }];

  it('stops the load from starting if it fails, names the step, and is not tried again at once', async () => {
    const shop = await startShop();
    const sets = signInWith('wrong-marker');
    await expect(
      startLoad(shop.url, plan(ME, sets), { inThread: true }),
    ).rejects.toThrow(
      /^GET \/me cannot be sent to cart: the sign-in shopper failed \(step 2: HTTP 200\)\.$/,
    );
    const sender = senderOf(shop.url, ME, sets);
    for (const _ of [1, 2, 3])
      expect((await sender.send(0, PATIENT)).failure).toBe('unsent');
    expect(shop.signIns).toBe(2);
  });

  it('counts a redirect to its page as a failure, and then signs in again', async () => {
    const shop = await startShop();
    const sender = senderOf(shop.url, ME, signInWith(PASSWORD));
    await sender.prepare(PATIENT.timeoutMs);
    shop.session = 'second';
    expect(await sender.send(0, PATIENT)).toMatchObject({
      ok: false,
      status: 302,
      cause: 'not signed in',
    });
    await waitFor(
      'a new session',
      async () => (await sender.send(0, PATIENT)).ok,
    );
    expect(shop.signIns).toBe(2);
  });

  it("renews an identity provider's token before it expires, and keeps it from the journey", async () => {
    let issued = 0;
    const provider = await serve((_, response) =>
      response
        .setHeader('set-cookie', 'provider=1')
        .end(JSON.stringify({ access_token: `t${++issued}`, expires_in: 0.2 })),
    );
    const service = await serve(({ headers }, response) =>
      response.end(`${headers.authorization} ${headers.cookie}`),
    );
    afterTest(provider.close);
    afterTest(service.close);
    const sets = {
      shopper: {
        services: ['cart'],
        signIn: [
          {
            url: `${provider.url}/token`,
            form: { id: 'a' },
            take: { token: { json: 'access_token' } },
          },
        ],
        headers: { Authorization: 'Bearer {{token}}' },
      },
    };
    const sender = senderOf(service.url, ME, sets);
    expect((await sender.send(0, PATIENT)).body).toBe('Bearer t1 undefined');
    await waitFor('a new token', async () =>
      /^Bearer t(?!1 )/.test((await sender.send(0, PATIENT)).body),
    );
    expect(() =>
      plan([{ ...ME[0], journey: 'j', path: '/{{token}}' }], sets),
    ).toThrow('no earlier step');
  });

  it('goes only where its header set may, in every step of a journey', () => {
    const sets = signInWith(PASSWORD);
    const steps = [ME[0], { service: 'blog', path: '/' }].map(step => ({
      ...step,
      journey: 'j',
    }));
    expect(() => plan(steps, sets)).toThrow('whose services include blog');
    expect(() => plan([{ path: '/', headerSet: 'constructor' }], sets)).toThrow(
      'has no chaos.headerSets',
    );
  });
});

describe('a reply', () => {
  const reader = new ReplyReader(
    '{"items":[{"id":9007199254740993,"ok":false}]}',
    { location: '/orders/12?a=1' },
  );

  it.each([
    [{ json: '$.items[0].id' }, '9007199254740993'],
    [{ json: 'items.length' }, '1'],
    [{ json: 'items.0.constructor' }, undefined],
    [{ header: 'Location', after: '/orders/', before: '?' }, '12'],
    [{ after: 'absent' }, undefined],
  ])('gives %j as %s', (take, value) => expect(reader.take(take)).toBe(value));

  it.each([
    [
      { contains: 'items', lacks: 'error', json: { 'items.0.ok': false } },
      undefined,
    ],
    [{ contains: 'total' }, 'the body lacks the expected text'],
    [{ lacks: 'false' }, 'the body has the forbidden text'],
    [
      { json: { 'items.1.ok': false } },
      "the body's items.1.ok is not as expected",
    ],
  ])('against %j misses: %s', (expected, missed) =>
    expect(reader.missed(expected)).toBe(missed),
  );
});

it.each([
  [[{ headers: { Host: 'shop.example' } }], 'cannot be set here'],
  [[{ headers: { 'X-HTTP-Method-Override': 'DELETE' } }], 'cannot be set here'],
  [[{ headers: { authorization: 'Bearer abc' } }], 'name a headerSet'],
  [[{ take: { id: { json: 'id' } } }], 'needs a journey'],
  [[{ journey: 'j', take: { id: {} } }], 'one of json'],
  [[{ method: 'GRPC', path: '/Get' }], '/package.Service/Method'],
  [[{ expectedStatus: 5 }], 'HTTP status'],
  [[{ script: 'browse' }, {}], 'the only request'],
  [[{ script: 'browse', headerSet: 'shopper' }], 'goes only with'],
])('refuses the mix %j', (requests, message) => {
  expect(() => plan(requests.map(each => ({ path: '/', ...each })))).toThrow(
    message,
  );
});
