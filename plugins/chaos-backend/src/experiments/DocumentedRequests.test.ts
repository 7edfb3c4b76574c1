import { mockServices } from '@backstage/backend-test-utils';
import { directAnalysis } from '../__testUtils__/directAnalysis';
import { DocumentedRequests } from './DocumentedRequests';

const owner = 'group:default/team';
const web = { id: 'web', owner, annotations: {}, apiRefs: ['api:default/web'] };

/** A service whose definition has these paths, which answer with these statuses. */
function setUp(statuses, { passed = true, runBy = owner, padding = '' } = {}) {
  const world = { now: 0, sent: [] as string[] };
  const paths = Object.keys(statuses).map(path => [path, { get: {} }]);
  const definition = JSON.stringify({
    paths: Object.fromEntries(paths),
    padding,
  });
  const documented = new DocumentedRequests({
    analysis: directAnalysis,
    auth: mockServices.auth(),
    clock: { now: () => world.now, after: () => () => {} },
    catalog: {
      getEntitiesByRefs: async () => ({
        items: [{ spec: { type: 'openapi', definition } }],
      }),
    } as any,
  });
  const environment = {
    name: 'staging',
    find: async () => ({ owner: runBy }),
    check: async () => [{ passed }],
    async get({ path }) {
      world.sent.push(path);
      return { status: statuses[path] };
    },
  };
  const mix = () =>
    documented.mixFor([web], { environment, owners: [] } as any);
  const offered = async () => (await mix()).requests.map(({ path }) => path);
  return { world, mix, offered };
}

describe('requests from an OpenAPI definition', () => {
  it('are those that work, however large the definition and however many need a login', async () => {
    const admin = Array.from({ length: 200 }, (_, n) => [`/admin/${n}`, 401]);
    const { offered, world } = setUp(
      { ...Object.fromEntries(admin), '/me': 303, '/bug': 500, '/repos': 200 },
      { padding: 'x'.repeat(2_000_000) },
    );
    expect(await offered()).toEqual(['/repos']);
    expect(world.sent).toHaveLength(100);
  });

  it('are tried once in ten minutes', async () => {
    const { offered, world } = setUp({ '/repos': 200 });
    await Promise.all([offered(), offered()]);
    world.now = 599_000;
    await offered();
    expect(world.sent).toEqual(['/repos']);
    world.now = 600_000;
    await offered();
    expect(world.sent).toEqual(['/repos', '/repos']);
  });

  it('are kept while the service is down, and tried again soon', async () => {
    const statuses = { '/admin': 503, '/repos': 503 };
    const { offered, world } = setUp(statuses);
    expect(await offered()).toEqual(['/admin', '/repos']);
    Object.assign(statuses, { '/admin': 401, '/repos': 200 });
    world.now = 15_000;
    expect(await offered()).toEqual(['/repos']);
  });

  it.each([{ passed: false }, { runBy: 'group:default/others' }])(
    'are not sent to a service that could not be drilled: %j',
    async options => {
      const { offered, world } = setUp({ '/repos': 200 }, options);
      expect(await offered()).toEqual(['/repos']);
      expect(world.sent).toEqual([]);
    },
  );

  it('give the cause and the remedy where none works', async () => {
    expect(await setUp({ '/me': 401 }).mix()).toEqual({
      requests: [],
      whyNone: expect.stringMatching(/answered 401 to \/me\. .* headerSet/),
    });
  });
});
