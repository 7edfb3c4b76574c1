import { experimentSchema, FAULT_TYPES } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { constraintsSchema } from '../constraints/constraintsSchema';
import { violationsOf } from '../constraints/violationsOf';
import { buildExperiment, usualFault } from './buildExperiment';
import { candidatesFor } from './candidatesFor';
import { documentedRequests, takeInTurns } from './documentedRequests';
import { reachOf } from './reachOf';
import { replicasAllowed } from '../faults/replicas';
import { crossingShare, requestsFromRoutes } from './suggestRequests';

const edge = (from, to, rest = {}) => ({
  from,
  to,
  async: false,
  calls: 1,
  strength: 'untested',
  ...rest,
});
const TYPES = { db: 'database', model: 'llm-provider', bot: 'ai-agent' };
const topology = {
  services: ['web', 'api', 'db', 'mail', 'bot', 'model', 'apart'].map(id => ({
    id,
    type: TYPES[id],
    annotations: {},
  })),
  edges: [
    edge('web', 'api'),
    edge('api', 'db'),
    edge('db', 'api'),
    edge('mail', 'api', { async: true }),
    edge('web', 'bot'),
    edge('bot', 'model'),
  ],
  routes: [],
};
const service = id => topology.services.find(candidate => candidate.id === id);

describe('reach', () => {
  it('goes up through cycles to the entry points, of which a consumer is none', () => {
    expect(
      reachOf(topology, { service: 'api' }).map(
        member => `${member.service.id} ${member.role}`,
      ),
    ).toEqual(['api target', 'web entry-point', 'db caller', 'mail caller']);
  });

  it('goes one step down', () => {
    expect(
      reachOf(topology, { service: 'web' }).map(member => member.service.id),
    ).toEqual(['web', 'api', 'bot']);
  });
});

describe('candidates', () => {
  const typesOf = id =>
    candidatesFor(topology, service(id)).map(candidate => candidate.faultType);

  it('include scenarios only where the catalog shows a store, a provider or an agent', () => {
    expect(typesOf('api')).toEqual(
      expect.arrayContaining([
        'store-unreachable',
        'store-latency',
        'connection-pool-exhausted',
      ]),
    );
    expect(typesOf('bot')).toEqual(
      expect.arrayContaining([
        'llm-timeout',
        'llm-rate-limit',
        'agent-killed',
        'workflow-deadlock',
      ]),
    );
    expect(typesOf('web').filter(type => /store|llm|agent/.test(type))).toEqual(
      [],
    );
  });

  it('include no edge from a consumer to its producer, which has no connection', () => {
    expect(
      candidatesFor(topology, service('mail')).filter(
        ({ target }) => target.dependency,
      ),
    ).toEqual([]);
  });

  it("start with the ranking's suggestion", () => {
    const [first] = candidatesFor(topology, service('web'), {
      suggestedFault: 'latency',
      suggestedDependency: 'bot',
    });
    expect(first).toMatchObject({
      faultType: 'latency',
      target: { dependency: 'bot' },
    });
  });
});

describe('suggested requests', () => {
  const route = (method, path, count, ...crossed) => ({
    service: 'web',
    method,
    path,
    count,
    crosses: crossed.map(to => ({ from: 'web', to })),
  });
  const routes = [
    route('GET', '/healthz', 900, 'api'),
    route('GET', '/a', 10, 'api'),
    route('GET', '/', 50),
    route('POST', '/ask', 5, 'api', 'bot'),
  ];
  const paths = (dependency, allowWrites) =>
    requestsFromRoutes(routes, { service: 'web', dependency }, allowWrites).map(
      request => request.path,
    );

  it('cross the faulted edge, are no health checks, and write only if allowed and needed', () => {
    expect([
      paths('api', true),
      paths('bot', true),
      paths('bot', false),
    ]).toEqual([['/a'], ['/ask'], []]);
  });

  it('come from OpenAPI where every required parameter has an example', () => {
    const get = parameter => ({
      get: { parameters: [{ required: true, ...parameter }] },
    });
    const document = {
      servers: [{ url: 'https://shop.test/v1/' }],
      paths: {
        '/items/{id}': get({ name: 'id', in: 'path', example: 'a/b' }),
        '/search': get({ name: 'q', in: 'query', schema: { default: 'x y' } }),
        '/users/{id}': get({ name: 'id', in: 'path' }),
        '/orders': { post: {} },
      },
    };
    expect(
      documentedRequests('web', document)
        .flat()
        .map(request => request.path),
    ).toEqual(['/v1/items/a%2Fb', '/v1/search?q=x+y']);
  });

  it('take an example from wherever Swagger 2 and OpenAPI 3 keep it', () => {
    const id = { name: 'id', in: 'path', required: true };
    const get = parameter => ({ get: { parameters: [parameter] } });
    const document = {
      paths: {
        '/a/{id}': get({ $ref: '#/components/parameters/id' }),
        '/b/{id}': get({ ...id, schema: { $ref: '#/components/schemas/id' } }),
        '/c/{id}': get({ ...id, examples: { first: { value: 3 } } }),
        '/d/{id}': get({ ...id, enum: [4] }),
        '/elsewhere': get({ $ref: 'other.yaml#/id' }),
      },
      components: {
        parameters: { id: { ...id, example: 1 } },
        schemas: { id: { example: 2 } },
      },
    };
    expect(
      documentedRequests('web', document)
        .flat()
        .map(request => request.path),
    ).toEqual(['/a/1', '/b/2', '/c/3', '/d/4']);
  });

  it("follow OpenAPI's variables, chains of references and overrides", () => {
    const id = { name: 'id', in: 'path' };
    const document = {
      servers: [
        {
          url: '{scheme}://{host}:{port}/{stage}',
          variables: { stage: { default: 'v3' } },
        },
      ],
      paths: {
        '/a/{id}': { $ref: '#/components/pathItems/a' },
        '/b/{id}': {
          parameters: [id],
          get: { parameters: [{ ...id, 'x-example': 2 }] },
        },
        '/c': {
          get: {
            servers: [{ url: '/old' }],
            parameters: [
              { name: 'tag', in: 'query', required: true, example: ['x', 'y'] },
            ],
          },
        },
        '/circle': { $ref: '#/paths/~1circle' },
      },
      components: {
        pathItems: {
          a: {
            get: { parameters: [{ $ref: '#/components/parameters/same' }] },
          },
        },
        parameters: {
          same: { $ref: '#/components/parameters/id' },
          id: {
            ...id,
            examples: { one: { $ref: '#/components/examples/one' } },
          },
        },
        examples: { one: { value: 1 } },
      },
    };
    expect(
      documentedRequests('web', document)
        .flat()
        .map(request => request.path),
    ).toEqual(['/v3/a/1', '/v3/b/2', '/old/c?tag=x&tag=y']);
  });

  it('are spread over the subjects of a large API', () => {
    const tagged = tag => ({ get: { tags: [tag] } });
    const document = {
      paths: {
        '/admin/a': tagged('admin'),
        '/admin/b': tagged('admin'),
        '/admin/c': tagged('admin'),
        '/repos': tagged('repository'),
        '/users': { get: {} },
      },
    };
    expect(
      takeInTurns(documentedRequests('web', document), 4).map(
        request => request.path,
      ),
    ).toEqual(['/admin/a', '/repos', '/users', '/admin/b']);
  });

  it('are sent fast enough for any one of them to prove an edge, where nothing tells which cross it', () => {
    const constraints = constraintsSchema.parse({});
    const requests = [...'abcdefgh'].map(name => ({
      service: 'web',
      method: 'GET',
      path: `/${name}`,
      weight: 1,
    }));
    const rate = (dependency, isGuess) =>
      buildExperiment(
        {
          target: { service: 'web', dependency },
          fault: usualFault('latency', constraints),
          requests,
          isGuess,
        },
        {
          environment: 'staging',
          deployment: { namespace: 'shop', desiredReplicas: 1 },
          minSeconds: 0,
        },
        constraints,
      ).workload.rps;
    expect((rate('db', true) * 60) / requests.length).toBeGreaterThan(299);
    expect([rate('db', false), rate(undefined, true)]).toEqual([10, 10]);
  });

  it('take what a trace lacks from a listed request of the same route', () => {
    const target = { service: 'web', dependency: 'api' };
    const own = {
      service: 'web',
      method: 'GET',
      headerSet: 'login',
      weight: 1,
    };
    const requests = requestsFromRoutes(routes.slice(1), target, false, [
      { ...own, path: '/other' },
      { ...own, path: '/a?user=1' },
    ]);
    expect(requests).toEqual([{ ...own, path: '/a?user=1', weight: 10 }]);
    expect(crossingShare(routes, { target, workload: { requests } })).toBe(1);
  });
});

describe('for any input', () => {
  const bound = fc.oneof(
    fc.constant('all'),
    fc.record({ count: fc.integer({ min: 1, max: 5 }) }),
    fc.record({ percent: fc.integer({ min: 1, max: 100 }) }),
  );

  it('a fault is left time to start within a short maximum', () => {
    const short = constraintsSchema.parse({
      blastRadius: { maxDurationSeconds: 20 },
    });
    expect(usualFault('latency', short).durationSeconds).toBe(15);
  });

  it('a percentage of replicas rounds down', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 100 }),
        fc.nat(50),
        (percent, total) => {
          expect(replicasAllowed({ percent }, total) * 100).toBeLessThanOrEqual(
            percent * total,
          );
        },
      ),
      { seed: 1 },
    );
  });

  it('a generated experiment is well-formed and within its constraints', () => {
    const inputs = fc.record({
      type: fc.constantFrom(
        ...FAULT_TYPES.filter(type => type !== 'application'),
      ),
      blastRadius: fc.record({
        replicas: bound,
        maxDurationSeconds: fc.integer({ min: 1, max: 400 }),
        maxErrorRate: fc.constantFrom(0, 0.05, { max: 1 }),
      }),
      maxRps: fc.integer({ min: 1, max: 300 }),
      desiredReplicas: fc.integer({ min: 1, max: 9 }),
      minSeconds: fc.nat(120),
    });
    fc.assert(
      fc.property(
        inputs,
        ({ type, blastRadius, maxRps, desiredReplicas, minSeconds }) => {
          const constraints = constraintsSchema.parse({
            blastRadius,
            workloads: { maxRps },
          });
          const setting = {
            environment: 'test',
            deployment: { namespace: 'shop', desiredReplicas },
            minSeconds,
          };
          const requests = [
            { service: 'web', method: 'GET', path: '/', weight: 1 },
          ];
          const experiment = buildExperiment(
            {
              target: { service: 'api' },
              fault: usualFault(type, constraints, minSeconds),
              requests,
            },
            setting,
            constraints,
          );
          expect(
            violationsOf(
              experimentSchema.parse(experiment),
              constraints,
              setting.deployment,
            ),
          ).toEqual([]);
        },
      ),
      { seed: 2, numRuns: 200 },
    );
  });
});
