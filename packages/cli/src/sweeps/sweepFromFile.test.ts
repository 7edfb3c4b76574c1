import { freePort, serve, startSystem } from '@faultline/test-support';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { runCommand } from '../__testUtils__/runCommand';
import { once } from 'node:events';
import { createServer } from 'node:http2';

const folder = mkdtempSync(join(tmpdir(), 'faultline-sweep-'));
const closers = [];
afterEach(() => Promise.all(closers.splice(0).map(each => each.close())));
afterAll(() => rmSync(folder, { recursive: true }));

const file = join(folder, 'sweep.yaml');
const quick = { faults: ['error', 'reset'] };

async function write(spec, settings = {}) {
  const system = await startSystem(spec);
  closers.push(system);
  const requests = [{ name: 'buy', url: `${system.urlOf('front')}/buy` }];
  writeFileSync(
    file,
    stringify({ edges: system.edges, requests, ...settings }),
  );
  return system;
}

async function run(...flags) {
  const { status, out, err } = await runCommand([
    'sweep',
    '--file',
    file,
    '-o',
    'json',
    ...flags,
  ]);
  if (status === 2) throw new Error(err);
  const result = JSON.parse(out);
  const [route] = result.routes;
  const arrow = ({ from, to }) => `${from}>${to}`;
  return {
    ...result,
    status,
    found: result.findings.map(each => `${each.kind} ${arrow(each)}`),
    sets: route.breakingSets.map(set => set.map(arrow).sort().join(' ')).sort(),
    cells: Object.fromEntries(route.cells.map(cell => [arrow(cell), cell])),
  };
}

const sweep = async (spec, settings?) => (await write(spec, settings)) && run();
const call = (to, more = {}) => ({ to, timeoutMs: 3000, ...more });

it('passes a system that covers every failure, and tells a degraded reply from a whole one', async () => {
  const { status, verdict, sets, found, cells, edges, findings } = await sweep({
    front: [
      call('stock', { timeoutMs: 1500, fallback: 'value' }),
      call('ads', { timeoutMs: 1500, fallback: 'omit' }),
    ],
  });
  expect({ status, verdict, sets, found }).toEqual({
    status: 0,
    verdict: 'passed',
    sets: [],
    found: ['degraded front>ads'],
  });
  expect(findings[0].evidence).toContain('lacked ads.ok');
  expect(cells['front>stock'].state).toBe('held');
  expect(cells['front>stock'].cases.map(each => each.faults[0].kind)).toEqual([
    'error',
    'reset',
    'hang',
    'delay',
    'lost-reply',
  ]);
  expect(cells['front>ads'].state).toBe('degraded');
  expect(edges.map(edge => edge.strength)).toEqual(['soft', 'soft']);
});

it('follows a fallback to the dependency that it shares with its primary', async () => {
  const { status, sets, found, cells } = await sweep(
    {
      front: [call('primary', { fallback: call('backup') }), call('pay')],
      primary: [call('db')],
      backup: [call('db')],
    },
    quick,
  );
  expect(status).toBe(1);
  expect(sets).toEqual([
    'backup>db front>primary',
    'backup>db primary>db',
    'front>backup front>primary',
    'front>backup primary>db',
    'front>pay',
  ]);
  expect(found.filter(each => !each.startsWith('breaking-set'))).toEqual([
    'hard-dependency front>pay',
    expect.stringMatching(/^shared-dependency \w+>db$/),
  ]);
  expect(cells['front>backup'].onlyAfter).toHaveLength(1);
});

it('runs few of the sets where a route survives the loss of much', async () => {
  const many = Array.from({ length: 20 }, (_, index) =>
    call(`s${index}`, { fallback: 'value' }),
  );
  const three = call('a', { fallback: call('b', { fallback: call('c') }) });
  const { sets, counts } = await sweep(
    { front: [...many, three] },
    { faults: ['error'] },
  );
  expect(sets).toEqual(['front>a front>b front>c']);
  expect(counts.space).toBe(23 + 253 + 1771);
  expect(counts.cases).toBeLessThan(60);
});

it('finds a call with no timeout, and replays it', async () => {
  await write(
    { front: [call('stock', { timeoutMs: 0, fallback: 'value' })] },
    { patienceSeconds: 1 },
  );
  const { status, found, findings } = await run();
  expect([status, found]).toEqual([1, ['no-timeout front>stock']]);
  expect(findings[0].trace.calls).toMatchObject([
    { fault: 'hang', end: 'outwaited', delivered: false },
  ]);
  // The call that hung is not among the usual ones.
  expect(findings[0].usualMs).toBeLessThan(
    findings[0].trace.calls[0].durationMs,
  );
  const flags = ['--route', 'buy', '--fault', 'front -> stock: hang'];
  expect(findings[0].replay).toBe(
    `faultline sweep --file ${file} --route buy --fault 'front -> stock: hang'`,
  );
  expect(await run(...flags)).toMatchObject({ status: 1, found });
});

it.each([
  ['closes its call', {}, {}],
  ['has its cancellation passed on', {}, { cancels: true }],
  ['leaves its call open', { races: true }, {}],
])(
  'finds a caller that gives up before its dependency does, and %s',
  async (_, front, stock) => {
    const { found } = await sweep(
      {
        front: [
          call('stock', { timeoutMs: 1000, fallback: 'value', ...front }),
        ],
        stock: [call('db', { timeoutMs: 2000, fallback: 'value', ...stock })],
      },
      { faults: ['error', 'hang'] },
    );
    expect(found).toEqual(['inverted-timeouts front>stock']);
  },
);

it('counts retries, and tells a storm from a patient caller', async () => {
  const { found, findings } = await sweep(
    {
      front: [
        call('stock', { attempts: 3, fallback: 'value' }),
        call('ads', { attempts: 3, backOffMs: 150, fallback: 'value' }),
      ],
      stock: [call('db', { attempts: 3 })],
    },
    quick,
  );
  expect(found.sort()).toEqual([
    'retries front>ads',
    'retries front>stock',
    'retry-storm stock>db',
  ]);
  expect(findings[0].title).toBe('One failing call from stock to db becomes 9');
  expect(findings[0].attempts).toBe(3);
  expect(findings.find(each => each.to === 'ads').title).toMatch(
    /^front tries ads 3 times, with a (growing back-off|fixed pause)$/,
  );
});

describe('a write that is sent again', () => {
  const pay = (more = {}) => ({
    front: [
      call('pay', { method: 'POST', attempts: 2, fallback: 'value', ...more }),
    ],
  });
  const faults = ['error', 'reset', 'lost-reply'];

  it('is found without being delivered twice', async () => {
    const system = await write(pay(), { faults });
    const { found, findings, counts } = await run();
    expect(found).toContain('repeated-write front>pay');
    expect(findings[0].trace.calls.map(each => each.delivered)).toEqual([
      false,
      false,
    ]);
    expect(system.writes.get('pay')).toBe(counts.controls);
  });

  it('is delivered twice only by opt-in', async () => {
    await write(pay(), { faults });
    const { findings } = await run('--lose-write-replies');
    expect(findings[0].evidence).toContain('pay received 2 of them');
    expect(findings[0].replay).toMatch(/ --lose-write-replies$/);
  });

  it.each([
    ['same', []],
    ['fresh', ['repeated-write front>pay']],
  ])('with the %s idempotency key', async (idempotencyKey, expected) => {
    const { found } = await sweep(pay({ idempotencyKey }), { faults });
    expect(found).toEqual([...expected, 'retries front>pay']);
  });
});

it('calls a cell not tested, and says why, where no mark crosses an edge', async () => {
  const junit = join(folder, 'junit.xml');
  await write(
    {
      front: [
        call('prices', { cached: true }),
        call('legacy', { dropsTrace: true }),
        call('ads', { fallback: 'value' }),
      ],
    },
    quick,
  );
  const { cells, edges, summary } = await run('--junit', junit);
  expect(cells['front>prices']).toMatchObject({
    state: 'not-tested',
    reason: expect.stringMatching(/cache.*ordinary connection-timeout drill/),
  });
  expect(cells['front>legacy']).toMatchObject({
    state: 'not-tested',
    reason: expect.stringContaining('does not pass the traceparent'),
  });
  expect(edges.filter(edge => edge.strength !== 'untested')).toMatchObject([
    { to: 'ads' },
  ]);
  expect(summary).toContain('2 of 3 cells not tested');
  expect(readFileSync(junit, 'utf8')).toContain('skipped="2"');
});

it('does not pass when it has tested nothing', async () => {
  const { status, verdict } = await sweep({
    front: [call('stock', { dropsTrace: true })],
  });
  expect({ status, verdict }).toEqual({ status: 1, verdict: 'inconclusive' });
});

it('slows down for a shared circuit breaker, and blames no other edge', async () => {
  const breaker = { failures: 2, openMs: 1000 };
  const { sets, notes, finished } = await sweep(
    { front: [call('ads', { fallback: 'value' }), call('pay', { breaker })] },
    { faults: ['error', 'reset', 'lost-reply'], rps: 10_000 },
  );
  expect(notes[0]).toMatch(/^The control group suffered: buy gave/);
  expect({ sets, finished }).toEqual({ sets: ['front>pay'], finished: true });
});

it('stops when one case at a time still hurts the control group', async () => {
  const breaker = { failures: 1, openMs: 1000 };
  const { status, verdict, summary, found } = await sweep(
    { front: [call('pay', { breaker })] },
    quick,
  );
  expect({ status, verdict, found }).toEqual({
    status: 1,
    verdict: 'aborted',
    found: [],
  });
  expect(summary).toContain('even with one case at a time');
});

describe('a service with routes of its own making', () => {
  /** `route` gets the path, and a function that calls stock and gives whether it answered well. */
  async function sweepOwn(
    paths,
    route,
    stock = (_, response) => response.end(),
  ) {
    const listen = await freePort();
    const front = await serve(
      async ({ url, headers: { traceparent } }, response) => {
        const ask = (options = {}) =>
          fetch(`http://127.0.0.1:${listen}/lines`, {
            headers: { traceparent },
            ...options,
          }).then(
            reply => reply.text().then(() => reply.ok),
            () => false,
          );
        response.writeHead((await route(url, ask)) ? 200 : 500).end();
      },
    );
    const upstream = await serve(stock);
    closers.push(front, upstream);
    const edges = [
      { from: 'front', to: 'stock', listen, upstream: upstream.url },
    ];
    const requests = paths.map(name => ({ name, url: front.url + name }));
    writeFileSync(file, stringify({ edges, requests, ...quick }));
    return run();
  }

  it('does not pass while one route fails with no fault', async () => {
    const { status, verdict, routes } = await sweepOwn(
      ['/a', '/b'],
      (url, ask) => ask().then(() => url === '/a'),
    );
    expect({ status, verdict }).toEqual({ status: 1, verdict: 'inconclusive' });
    expect(routes[1].problem).toBe('It gave HTTP 500 with no fault at all.');
  });

  it('does not call an edge soft that another route crosses without its mark', async () => {
    const { routes, edges } = await sweepOwn(['/a', '/b'], async (url, ask) =>
      url === '/a' ? (await ask(), true) : ask({ headers: {} }),
    );
    expect(routes[1].cells).toMatchObject([{ state: 'not-tested' }]);
    expect(edges).toMatchObject([{ strength: 'untested' }]);
  });

  it('stops when a fallback hides that a fault has left a service dead', async () => {
    let isDead = false;
    const { verdict, summary } = await sweepOwn(
      ['/a'],
      async (_, ask) => {
        if (!(await ask())) isDead = true;
        return true;
      },
      (_, response) => (isDead ? response.destroy() : response.end()),
    );
    expect(verdict).toBe('aborted');
    expect(summary).toContain('front → stock of /a failed with no fault');
  });

  it('tells a retried write from the next one to the same address', async () => {
    const post = (ask, body) => ask({ method: 'POST', body });
    const lines = attempts => async (_, ask) => {
      for (const line of ['one', 'two', 'three']) {
        let isDone = false;
        for (let tried = 0; tried < attempts && !isDone; tried++)
          isDone = await post(ask, line);
        if (!isDone) return false;
      }
      return true;
    };
    expect((await sweepOwn(['/a'], lines(1))).found).toEqual([
      'hard-dependency front>stock',
    ]);
    expect((await sweepOwn(['/a'], lines(3))).found).toContain(
      'repeated-write front>stock',
    );
  });
});

it('sweeps the steps of a journey, each as a route', async () => {
  const system = await startSystem({ front: [call('stock')] });
  const login = await serve((_, response) => response.end('{"cart":"c1"}'));
  closers.push(system, login);
  const journey = 'shopper';
  const requests = [
    {
      name: 'login',
      journey,
      url: login.url,
      take: { cart: { json: 'cart' } },
    },
    { name: 'buy', journey, url: `${system.urlOf('front')}/carts/{{cart}}` },
  ];
  writeFileSync(file, stringify({ edges: system.edges, requests, ...quick }));
  expect((await run()).routes).toMatchObject([
    { name: 'login', breakingSets: [] },
    { name: 'buy', breakingSets: [[{ from: 'front', to: 'stock' }]] },
  ]);
});

describe('a file that is wrong', () => {
  const edge = {
    from: 'a',
    to: 'b',
    listen: 1,
    upstream: 'http://127.0.0.1:2',
  };
  const requests = [{ url: 'http://127.0.0.1:3/' }];

  it.each([
    [{ edges: [edge] }, 'has no requests'],
    [{ edges: [], requests }, 'at edges'],
    [
      { edges: [{ ...edge, upstream: 'db.prod.invalid:80' }], requests },
      'looks like production',
    ],
    [{ edges: [{ ...edge, upstream: 1 }], requests }, 'its own upstream'],
    [
      { edges: [{ ...edge, upstream: '127.0.0.1:2/api' }], requests },
      'with no path',
    ],
    [{ edges: [edge], requests, patience: 3 }, 'patience'],
  ])('is refused: %j', async (document, message) => {
    writeFileSync(file, stringify(document));
    await expect(run()).rejects.toThrow(message);
  });

  it('names a port that is taken', async () => {
    const server = await serve((_, response) => response.end());
    closers.push(server);
    writeFileSync(
      file,
      stringify({ edges: [{ ...edge, listen: server.port }], requests }),
    );
    await expect(run()).rejects.toThrow(
      `127.0.0.1:${server.port} (EADDRINUSE)`,
    );
  });
});

describe('with the traffic of a real application', () => {
  /** The edge from front to stock, and front's way to ask it. */
  async function startStock() {
    const stock = await serve((_, response) => response.end('{}'));
    closers.push(stock);
    const listen = `127.0.0.1:${await freePort()}`;
    const ask = ({ traceparent = '' }) =>
      fetch(`http://${listen}/`, { headers: { traceparent } }).then(
        reply => reply.text().then(() => reply.ok),
        () => false,
      );
    const edges = [{ from: 'front', to: 'stock', listen, upstream: stock.url }];
    return { edges, ask };
  }

  it("faults a journey's step only after its earlier steps went well", async () => {
    const { edges, ask } = await startStock();
    const front = await serve(async ({ url, headers }, response) => {
      if (url === '/basket')
        return response.setHeader('set-cookie', 'basket=7').end('{"id":7}');
      const isOwn = url === '/basket/7' && headers.cookie === 'basket=7';
      return response
        .writeHead(isOwn && (await ask(headers)) ? 200 : 500)
        .end();
    });
    closers.push(front);
    const requests = [
      {
        name: 'open',
        url: `${front.url}/basket`,
        take: { id: { json: 'id' } },
      },
      { name: 'show', url: `${front.url}/basket/{{id}}` },
    ].map(step => ({ ...step, journey: 'shop' }));
    writeFileSync(file, stringify({ edges, requests, ...quick }));
    expect((await run()).routes).toMatchObject([
      { name: 'open', breakingSets: [] },
      { name: 'show', breakingSets: [[{ from: 'front', to: 'stock' }]] },
    ]);
  });

  it('marks a gRPC request, and judges it by its code', async () => {
    const { edges, ask } = await startStock();
    const front = createServer(async (request, response) => {
      request.resume();
      const isServed = await ask(request.headers);
      response.setHeader('content-type', 'application/grpc');
      response.addTrailers({ 'grpc-status': isServed ? '0' : '14' });
      response.end(Buffer.alloc(5));
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    closers.push(front);
    writeFileSync(
      join(folder, 'front.proto'),
      'syntax = "proto3"; message Empty {} service Front { rpc GetItem(Empty) returns (Empty); }',
    );
    const url = `http://127.0.0.1:${front.address().port}/Front/GetItem`;
    const requests = [
      { name: 'get', method: 'GRPC', url, protos: ['front.proto'] },
    ];
    writeFileSync(file, stringify({ edges, requests, ...quick }));
    expect((await run()).sets).toEqual(['front>stock']);
  });
});
