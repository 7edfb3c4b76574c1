import { parse } from 'yaml';
import {
  daysAgo,
  drill,
  edgeTest,
  entity,
  NOW,
  traces,
} from '../__testUtils__/topologies';
import { buildTopology } from './buildTopology';

const pairs = map =>
  map.topology.edges
    .map(edge => `${edge.from} ${edge.async ? '~' : '>'} ${edge.to}`)
    .sort();

describe('the catalog', () => {
  it('gives edges from raw files, joined through APIs', () => {
    const map = buildTopology({
      entities: [
        entity('Component', 'Web', {
          owner: 'Team-A',
          system: 'shop',
          consumesApis: ['cart-api', 'orders', 'nobody-provides'],
        }),
        entity('Component', 'cart', {
          providesApis: ['cart-api'],
          dependsOn: ['resource:db', 'component:cart', 'system:shop'],
        }),
        entity('Component', 'checkout', { providesApis: ['orders'] }),
        entity('Resource', 'db', { dependencyOf: ['component:checkout'] }),
        entity('API', 'cart-api', { type: 'openapi' }),
        entity('API', 'orders', { type: 'asyncapi' }),
        entity('Group', 'team-a'),
      ],
    });
    expect(pairs(map)).toEqual([
      'cart > db',
      'checkout > db',
      'web > cart',
      'web ~ checkout',
    ]);
    expect(map.topology.services).toHaveLength(4);
    expect(map.topology.services[0]).toMatchObject({
      entityRef: 'component:default/web',
      owner: 'group:default/team-a',
      system: 'system:default/shop',
    });
    expect(map.gaps).toEqual([]);
    expect(map.warnings.catalog).toEqual([
      expect.stringContaining(
        'web on api:default/nobody-provides gives no edge',
      ),
      expect.stringContaining('cart on system:default/shop gives no edge'),
    ]);
  });

  it('reads processed relations, and keeps a dependency that is not registered', () => {
    const relations = [{ type: 'dependsOn', targetRef: 'resource:default/db' }];
    const map = buildTopology({
      entities: [{ ...entity('Component', 'cart'), relations }],
    });
    expect(pairs(map)).toEqual(['cart > db']);
    expect(map.gaps).toMatchObject([{ kind: 'unmatched-name', service: 'db' }]);
  });

  it('keeps namesakes apart, and does not guess which one a trace means', () => {
    const map = buildTopology({
      entities: [
        entity('Component', 'api', {}, { namespace: 'red' }),
        entity('Component', 'api', {}, { namespace: 'blue' }),
        entity('Resource', 'redis'),
        entity('Component', 'redis'),
      ],
    });
    expect(map.topology.services.map(({ id }) => id)).toEqual([
      'component:red/api',
      'component:blue/api',
      'resource:default/redis',
      'redis',
    ]);
    expect(map.resolve('api')).toBeUndefined();
  });
});

describe('names', () => {
  const annotations = {
    'faultline/aliases': 'basket, Trolley',
    'faultline/host': 'carts.example.com:443',
    'backstage.io/kubernetes-id': 'shop-cart',
  };
  const map = buildTopology({
    entities: [
      entity('Component', 'cart-service', {}, { annotations }),
      entity('Component', 'search-v1'),
      entity('Component', 'search-v2'),
    ],
    aliases: { Legacy: 'cart-service' },
  });

  it.each([
    'CartService',
    'cart_service',
    'cart-service-v2-7d9f8b6c5-x2x9k',
    'cart-service.shop.svc.cluster.local:80',
    'component:default/cart-service',
    'trolley',
    'carts.example.com',
    'shop-cart',
    'legacy-v3',
  ])('matches %s', name => {
    expect(map.resolve(name)).toBe('cart-service');
  });

  it('takes neither an outside host nor a dotted name for a host of the cluster', () => {
    const { resolve } = buildTopology({
      entities: ['ordering', 'ordering-worker'].map(name =>
        entity('Component', name),
      ),
    });
    expect(
      ['ordering.shop', 'Ordering.Worker', 'ordering.com:443'].map(resolve),
    ).toEqual(['ordering', 'ordering-worker', undefined]);
  });

  it('keeps a version that is part of an entity’s name', () => {
    expect(map.resolve('search-v2-7d9f8b6c5-x2x9k')).toBe('search-v2');
    expect(map.resolve('search')).toBeUndefined();
    expect(map.resolve('constructor')).toBeUndefined();
  });
});

describe('traces', () => {
  it('are merged across versions and sources, without self-calls and rare edges', () => {
    const map = buildTopology({
      observed: [
        traces({}, 'web > cart-v1 6', 'cart-v1 > cart-v2', 'web > ads 9'),
        traces({}, 'Web > cart-v2 4', 'mail ~ cart', 'audit ~ cart 0'),
      ],
      minCallFrequency: 10,
    });
    expect(pairs(map)).toEqual(['audit ~ cart', 'mail ~ cart', 'web > cart']);
    expect(map.topology.edges[0]).toMatchObject({ calls: 10, traced: true });
  });

  it('join the names of thousands of pods', () => {
    const calls = Array.from(
      { length: 5000 },
      (_, pod) => `web > cart-a${10_000 + pod} 1`,
    );
    const { topology } = buildTopology({ observed: [traces({}, ...calls)] });
    expect(topology.edges).toMatchObject([{ to: 'cart', calls: 5000 }]);
  });

  it('show gaps, each closed by its own fix', () => {
    const entities = [
      entity('Component', 'web', { dependsOn: ['component:ads'] }),
      entity('Component', 'ads'),
      entity('Component', 'cart-service'),
      entity('Component', 'untraced', { dependsOn: ['component:ads'] }),
    ];
    const observed = [traces({}, 'web > cart', 'web > pay:"ments#1')];
    const gapsOf = kind =>
      buildTopology({ entities, observed }).gaps.filter(
        gap => gap.kind === kind,
      );

    const [alias, newEntity] = gapsOf('unmatched-name');
    expect(alias.fix.entityRef).toBe('component:default/cart-service');
    Object.assign(entities[2].metadata, parse(alias.fix.yaml).metadata);
    entities.push(parse(newEntity.fix.yaml));
    expect(gapsOf('unmatched-name')).toEqual([]);

    expect(gapsOf('unseen-edge')).toMatchObject([
      { service: 'web', dependency: 'ads' },
    ]);
    entities[0].spec.dependsOn = gapsOf('undeclared-edge').flatMap(
      gap => parse(gap.fix.yaml).spec.dependsOn,
    );
    expect(buildTopology({ entities, observed }).gaps).toEqual([]);
  });
});

describe('an edge’s strength', () => {
  const earlier = { at: daysAgo(5) };
  const failed = drill('a > b', false, earlier);
  const killed = drill('b', false, { ...earlier, edges: failed.edges });
  it.each([
    ['hard', 'a failure, however old', [{ ...failed, at: daysAgo(400) }]],
    ['soft', 'a passed rerun', [failed, drill('a > b', true)]],
    [
      'hard',
      'a later failure',
      [drill('a > b', true, earlier), drill('a > b', false)],
    ],
    [
      'hard',
      'a pass elsewhere',
      [failed, drill('a > b', true, { environment: 'other' })],
    ],
    [
      'hard',
      'a pass on fewer replicas',
      [failed, drill('a > b', true, { allReplicas: false })],
    ],
    [
      'untested',
      'a pass of latency',
      [drill('a > b', true, { faultType: 'latency' })],
    ],
    [
      'untested',
      'an expired pass',
      [drill('a > b', true, { at: daysAgo(91) })],
    ],
    [
      'untested',
      'an outdated pass',
      [
        drill('a > b', true, {
          edges: [{ ...edgeTest('a > b', true), outdated: true }],
        }),
      ],
    ],
    [
      'hard',
      'a pass of a milder fault',
      [
        { ...failed, faultType: 'latency', intensity: 800 },
        drill('a > b', true, { faultType: 'latency', intensity: 400 }),
      ],
    ],
    ['hard', 'a kill that failed its dependent', [killed]],
    [
      'soft',
      'that kill, and then a survived partition',
      [killed, drill('a > b', true)],
    ],
    ['untested', 'a kill that failed elsewhere', [drill('b', false)]],
  ])('is %s after %s', (strength, _, evidence) => {
    const observed = [traces({}, 'a > b')];
    const { topology } = buildTopology({ observed, evidence, now: NOW });
    expect(topology.edges[0].strength).toBe(strength);
  });
});
