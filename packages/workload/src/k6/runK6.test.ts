import { describeWith, serve, waitFor } from '@faultline/test-support';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterTest, plan, startLoad } from '../__testUtils__/loads';
import { k6ScriptsSchema, readK6Scripts } from '../plans/readK6Scripts';

jest.setTimeout(120_000);

const SECRET = 'marker-password';
const IMPORTS = "import http from 'k6/http'; import { check } from 'k6';";
const BROWSE = `import { ITEM } from '../lib/paths.js';
  export const options = { stages: [{ duration: '1s', target: 1 }], thresholds: { http_req_failed: [{ threshold: 'rate<0', abortOnFail: true }] } };
  export const setup = () => ({ key: __ENV.PASSWORD + __ENV.OF_THE_BACKEND });
  export default function ({ key }) {
    const list = http.get(__ENV.BASE_URL + '/items?key=' + key);
    check(list, { 'lists items': reply => reply.body === 'fine' });
    http.get(__ENV.BASE_URL + ITEM + Math.ceil(Math.random() * 99), { responseCallback: http.expectedStatuses(404) });
  }`;

async function scriptOf(text, request = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'faultline-script-'));
  afterTest(() => rm(folder, { recursive: true }));
  await Promise.all(['load', 'lib'].map(name => mkdir(join(folder, name))));
  await writeFile(join(folder, 'load/main.js'), `${IMPORTS}\n${text}`);
  await writeFile(
    join(folder, 'lib/paths.js'),
    "export const ITEM = '/items/';",
  );
  const own = {
    path: join(folder, 'load/main.js'),
    include: ['../lib/paths.js'],
    services: ['cart'],
    env: { PASSWORD: SECRET },
    users: 10,
  };
  const scripts = await readK6Scripts(k6ScriptsSchema.parse({ own }));
  return plan([{ script: 'own', path: '/', ...request }], {}, scripts);
}

async function startService() {
  const service = { url: '', seen: [], list: response => response.end('fine') };
  const server = await serve(({ method, url, headers }, response) => {
    service.seen.push([method, url, headers.cookie].filter(Boolean).join(' '));
    if (url === '/enter')
      response
        .writeHead(303, {
          location: `${server.url}/items`,
          'set-cookie': 'sid=1; Secure; Domain=shop.example',
        })
        .end();
    else if (/\/items\/\d/.test(url)) response.writeHead(404).end();
    else service.list(response);
  });
  afterTest(server.close);
  return Object.assign(service, { url: server.url });
}

describeWith({ programs: ['k6'] }, "the team's k6 script", () => {
  it("is judged route by route, by its own statuses and checks and by the drill's timeout", async () => {
    process.env.OF_THE_BACKEND = 'leaked';
    afterTest(() => delete process.env.OF_THE_BACKEND);
    const service = await startService();
    const load = await startLoad(`${service.url}/api`, await scriptOf(BROWSE), {
      rps: 20,
      timeoutMs: 2000,
      inThread: true,
    });
    await load.until('20 replies', () => load.total('succeeded') >= 20);
    expect(load.causes()).toEqual([]);
    expect(service.seen[0]).toBe(`GET /api/items?key=${SECRET}undefined`);

    for (const [cause, list] of [
      ['the check "lists items"', response => response.end('empty')],
      ['HTTP 503', response => response.writeHead(503).end()],
      ['timeout', () => {}],
    ]) {
      service.list = list;
      await load.until(cause, () => load.causes().includes(cause));
    }
    const groups = load.ticks.flatMap(tick => tick.groups);
    const routesOf = some =>
      [...new Set(some.map(group => group.route))].sort();
    expect(routesOf(groups)).toEqual(['GET /api/items', 'GET /api/items/{id}']);
    expect(routesOf(groups.filter(group => group.failed))).toEqual([
      'GET /api/items',
    ]);
    expect(JSON.stringify(load.ticks)).not.toContain(SECRET);
  });

  it('counts the requests for which no user is free as failed', async () => {
    const service = await startService();
    const load = await startLoad(service.url, await scriptOf(BROWSE), {
      rps: 100,
      timeoutMs: 4000,
    });
    service.list = () => {};
    await load.until('a lost turn', () =>
      load.causes().some(cause => cause.startsWith('no k6 user was free')),
    );
    expect(load.total('failed')).toBeLessThanOrEqual(load.total('sent'));
  });

  it("sends the drill's rate of requests, follows its profile, and tears down", async () => {
    const service = await startService();
    const script = await scriptOf(
      `${BROWSE}\nexport const teardown = () => void http.get(__ENV.BASE_URL + '/bye');`,
    );
    const load = await startLoad(service.url, script, {
      rps: 20,
      profile: Array(100).fill(0),
    });
    const startedAt = performance.now();
    await load.until('40 requests', () => load.total('sent') >= 40);
    expect(load.total('sent')).toBeLessThan(
      4 + (performance.now() - startedAt) / 50,
    );
    load.play();
    await load.until('a pause', () =>
      load.ticks.slice(-2).every(tick => tick.sent === 0),
    );
    await load.stop();
    expect(service.seen.at(-1)).toBe('GET /bye');
  });

  it('writes only by opt-in, and then keeps its cookies across a redirect', async () => {
    const service = await startService();
    const text = `export const options = { scenarios: { a: { executor: 'shared-iterations', exec: 'enter' } } };
      export function enter() { http.post(__ENV.BASE_URL + '/enter', { a: 'b' }); }`;
    await expect(startLoad(service.url, await scriptOf(text))).rejects.toThrow(
      '"writes: true"',
    );
    expect(service.seen).toEqual([]);
    await startLoad(service.url, await scriptOf(text, { writes: true }));
    await waitFor('two requests', () => service.seen.length >= 2);
    expect(service.seen.slice(0, 2)).toEqual([
      'POST /enter',
      'GET /items sid=1',
    ]);
  });

  it('reaches no address that is written into it', async () => {
    const [service, other] = [await startService(), await startService()];
    const urls = [other.url, other.url.replace('127.0.0.1', 'localhost')];
    const text = `export default () => ${JSON.stringify(
      urls,
    )}.forEach(url => http.get(url));`;
    await expect(startLoad(service.url, await scriptOf(text))).rejects.toThrow(
      'elsewhere than to __ENV.BASE_URL',
    );
    expect([service.seen, other.seen]).toEqual([[], []]);
  });

  it.each([
    ['export default function ( {', /k6 ended: .*main\.js/],
    [
      'export default () => { throw new Error("no " + __ENV.PASSWORD); };',
      /threw an error: .*no …/,
    ],
    ['export default () => {};', /sent no HTTP request/],
  ])('does not start as %s', async (text, message) => {
    const service = await startService();
    await expect(startLoad(service.url, await scriptOf(text))).rejects.toThrow(
      message,
    );
  });
});

it('runs only a script that the configuration allows for the service', async () => {
  await expect(scriptOf('', { script: 'other' })).rejects.toThrow(
    'no chaos.k6Scripts.other',
  );
  await expect(scriptOf('', { service: 'blog' })).rejects.toThrow(
    'include blog',
  );
  const own = { path: 'absent.js', services: [] };
  expect(() =>
    k6ScriptsSchema.parse({ own: { ...own, env: { K6_OUT: 'cloud' } } }),
  ).toThrow('reserved');
  await expect(readK6Scripts(k6ScriptsSchema.parse({ own }))).rejects.toThrow(
    /chaos.k6Scripts.own: .*absent.js/,
  );
});
