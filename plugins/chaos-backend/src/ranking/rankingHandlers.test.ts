import { createMockDirectory } from '@backstage/backend-test-utils';
import { NotAllowedError } from '@backstage/errors';
import { traceSourceProviders } from '@faultline/connectors';
import { gzipSync } from 'node:zlib';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { component, startRanking } from '../__testUtils__/startRanking';

const folder = createMockDirectory();
const shop = () => [
  component('web', { type: 'website', dependsOn: ['cart'], system: 'shop' }),
  component('cart', { dependsOn: ['store'], owner: 'team-b', system: 'shop' }),
  component('store', { owner: 'team-b' }),
];
const names = page => page.items.map(item => item.service);

const zipkin = JSON.stringify(
  ['web', 'ads'].map((serviceName, at) => ({
    traceId: 'a'.repeat(16),
    id: `${at + 1}`.repeat(16),
    parentId: at ? '1'.repeat(16) : undefined,
    localEndpoint: { serviceName },
  })),
);
const asyncApi = (title, action) => `
asyncapi: 3.0.0
info: { title: ${title}, version: '1' }
channels: { orders: { address: orders } }
operations: { one: { action: ${action}, channel: { $ref: '#/channels/orders' } } }
`;

describeDatabases('the ranking’s routes', database => {
  const start = async options =>
    startRanking(await database(), { entities: shop(), ...options });
  const upload = ({ http }, path, body) =>
    http
      .put(`/topology/uploads/${path}`)
      .type('application/octet-stream')
      .send(Buffer.from(body));

  it('filters, searches and pages, with no configuration and no refresh yet', async () => {
    const { get } = await start();
    expect(names(await get('/ranking'))).toEqual(['web', 'cart', 'store']);
    expect(names(await get('/ranking?search=CAR'))).toEqual(['cart']);
    expect((await get('/ranking?model=chaosrank')).items[0].service).toBe(
      'store',
    );
    expect(await get('/ranking?owner=team-b&offset=1&limit=1')).toMatchObject({
      items: [{ service: 'store', rank: 3 }],
      total: 2,
      facets: {
        owners: [
          { value: 'group:default/team-a', count: 1 },
          { value: 'group:default/team-b', count: 2 },
        ],
        systems: [{ value: 'system:default/shop', count: 1 }],
      },
    });
  });

  it('follows the catalog without waiting for a refresh', async () => {
    const entities = [];
    const { get, findService } = await start({ entities });
    expect((await get('/ranking')).total).toBe(0);
    entities.push(...shop());
    expect((await get('/ranking')).total).toBe(3);

    entities[2] = component('New', { dependsOn: ['cart'] });
    expect(
      await get('/ranking/service?entityRef=component:default/New'),
    ).toMatchObject({
      place: { service: 'new' },
      dependencies: [{ service: 'cart', strength: 'untested' }],
    });
    entities[2] = component('New', { owner: 'team-c' });
    expect((await findService('component:default/New')).owner).toBe(
      'group:default/team-c',
    );
  });

  it('draws the riskiest services, or those around one', async () => {
    const { get } = await start();
    expect(await get('/topology/graph?limit=2')).toMatchObject({
      nodes: [{ id: 'web', rank: 1 }, { id: 'cart' }],
      edges: [{ from: 'web', to: 'cart' }],
      omitted: { nodes: 1, edges: 1 },
    });
    const around = async depth =>
      (await get(`/topology/graph?around=store&depth=${depth}`)).nodes.map(
        ({ id }) => id,
      );
    expect(await around(1)).toEqual(['store', 'cart']);
    expect(await around(2)).toEqual(['store', 'cart', 'web']);
  });

  it('names the cause of a bad request', async () => {
    const { http } = await start();
    for (const [path, status, cause] of [
      ['/ranking?limit=0', 400, 'limit'],
      ['/ranking?model=other', 400, 'model'],
      ['/ranking/service', 400, 'entityRef'],
      ['/ranking/service?entityRef=a:b/', 400, 'entityRef'],
      ['/ranking/service?entityRef=ghost', 404, 'component:default/ghost'],
      ['/topology/graph?around=ghost', 404, 'ghost'],
    ]) {
      const reply = await http.get(path).expect(status);
      expect(reply.body.error.message).toContain(cause);
    }
  });

  it('asks for permission on every route', async () => {
    const refuse = async () => {
      throw new NotAllowedError();
    };
    const ranking = await start({
      access: {
        callerOf: jest.fn(),
        requireRead: refuse,
        asAdministrator: refuse,
      },
    });
    const { http } = ranking;
    const replies = await Promise.all([
      http.get('/ranking'),
      http.get('/ranking/service?service=web'),
      ...['graph', 'gaps', 'sources'].map(path =>
        http.get(`/topology/${path}`),
      ),
      http.post('/topology/refresh'),
      upload(ranking, 'traces/a.json', zipkin),
      http.delete('/topology/uploads/traces/a.json'),
    ]);
    expect(new Set(replies.map(reply => reply.status))).toEqual(new Set([403]));
  });

  it('uses uploaded traces until they are removed, and is not changed by a bad file', async () => {
    const ranking = await start();
    const { get, http } = ranking;
    const { body } = await upload(
      ranking,
      'traces/a.json',
      gzipSync(zipkin),
    ).expect(200);
    expect(body).toMatchObject({
      state: 'fresh',
      summary: '2 services, 1 edge',
    });
    const gaps = await get('/topology/gaps?kind=undeclared-edge');
    expect(gaps).toMatchObject({
      items: [{ service: 'web', dependency: 'ads' }],
      counts: { 'unmatched-name': 1, 'undeclared-edge': 1, 'unseen-edge': 1 },
    });

    const before = [await get('/topology/sources'), await get('/ranking')];
    for (const [path, content] of [
      ['traces/a.json', zipkin.slice(0, -20)],
      ['traces/a.json', 'not traces\n'.repeat(500_000)],
      ['traces/empty.json', ''],
      ['incidents/a.csv', zipkin],
      ['async/a.yaml', 'colour: red'],
      ['async/a.yaml', `${asyncApi('web', 'send')}#${'x'.repeat(2 ** 20)}`],
      ['pictures/a.png', zipkin],
    ]) {
      await upload(ranking, path, content).expect(400);
    }
    await http
      .put('/topology/uploads/traces/a.json')
      .type('json')
      .send(zipkin)
      .expect(400);
    expect([await get('/topology/sources'), await get('/ranking')]).toEqual(
      before,
    );

    await http.delete('/topology/uploads/traces/a.json').expect(204);
    await http.delete('/topology/uploads/traces/a.json').expect(404);
    expect((await get('/topology/gaps')).total).toBe(0);
  });

  it('counts uploaded incidents once, and reports the rows it could not read', async () => {
    const ranking = await start();
    const csv = `timestamp,service,type,severity\n${new Date().toISOString()},Store,error,critical\nsoon,store,error,low\n`;
    await upload(ranking, 'incidents/a.csv', csv).expect(200);
    const { body } = await upload(ranking, 'incidents/a.csv', csv).expect(200);
    expect(body.warnings).toEqual([expect.stringMatching(/line 3/i)]);
    await ranking.refresh();
    expect((await ranking.place('store')).reasoning).toContain('1 incident');
  });

  it('counts a copy of traces or incidents once, and says what counts of each file', async () => {
    const ranking = await start();
    const csv = (...services) =>
      `Began,service,severity\n${services
        .map(name => `2026-03-04,${name},Red\n`)
        .join('')}soon,store,Red\n`;
    const hints = '?columns=timestamp%3DBegan&severities=red%3Dcritical';
    for (const [path, content] of [
      ['traces/a.json', zipkin],
      ['traces/b.json', gzipSync(zipkin)],
      [`incidents/a.csv${hints}`, csv('store', 'cart')],
      [`incidents/b.csv${hints}`, csv('Store', 'web')],
    ])
      await upload(ranking, path, content).expect(200);
    const { body } = await upload(
      ranking,
      `incidents/c.csv${hints}`,
      csv('ghost'),
    ).expect(200);
    expect(body.summary).toBe(
      '1 incident, 1 row skipped; the ranking counts none',
    );
    expect(body.warnings[0]).toContain('No service is named ghost');

    expect((await ranking.topology()).edges).toContainEqual(
      expect.objectContaining({ to: 'ads', calls: 1 }),
    );
    expect(await ranking.incidents('store')).toMatchObject([
      { severity: 'critical' },
    ]);
    const statusOf = async name =>
      (await ranking.statuses()).find(each => each.name === name);
    expect((await statusOf('b.json')).warnings).toEqual([
      expect.stringContaining('All of its spans are in another source'),
    ]);
    expect((await statusOf('b.csv')).summary).toMatch(
      /^2 incidents.*counts 1$/,
    );
    await ranking.http.delete('/topology/uploads/incidents/a.csv').expect(204);
    expect((await statusOf('b.csv')).summary).toBe(
      '2 incidents, 1 row skipped',
    );
  });

  it('says which of the catalog’s references give no edge', async () => {
    const ranking = await start({
      entities: [
        component('web', { dependOn: ['cart'], consumesApis: ['maps'] }),
      ],
    });
    await ranking.refresh();
    expect((await ranking.statuses())[0].warnings).toEqual([
      expect.stringContaining('api:default/maps gives no edge'),
      expect.stringContaining('spec.dependOn is not read'),
    ]);
  });

  it('pairs the AsyncAPI of catalog entities with that of uploads', async () => {
    const api = (name, definition) => ({
      ...component(name, { type: 'asyncapi', definition }),
      kind: 'API',
    });
    const ranking = await start({
      entities: [
        component('checkout', { providesApis: ['orders', 'broken'] }),
        api('orders', asyncApi('Some other title', 'send')),
        api('broken', 'asyncapi: ['),
      ],
    });
    await upload(
      ranking,
      'async/mail.yaml',
      asyncApi('Mail', 'receive'),
    ).expect(200);
    const { items } = (await ranking.http.post('/topology/refresh')).body;
    expect(items[0].warnings).toEqual([
      expect.stringContaining('api:default/broken'),
    ]);
    expect((await ranking.topology()).edges).toMatchObject([
      { from: 'mail', to: 'checkout', async: true, declared: true },
    ]);
  });

  it('pairs the AsyncAPI of a configured file with that of an upload', async () => {
    folder.setContent({ 'checkout.yaml': asyncApi('Checkout', 'send') });
    const ranking = await start({
      entities: [],
      traceSourceProviders,
      chaos: { traces: { events: { type: 'async', path: folder.path } } },
    });
    await upload(
      ranking,
      'async/mail.yaml',
      asyncApi('Mail', 'receive'),
    ).expect(200);
    await ranking.http.post('/topology/refresh');
    expect((await ranking.topology()).edges).toMatchObject([
      { from: 'mail', to: 'checkout', async: true },
    ]);
  });
});
