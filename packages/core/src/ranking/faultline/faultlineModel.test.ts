import {
  daysAgo,
  drill,
  edgeTest,
  entity,
  NOW,
  traces,
} from '../../__testUtils__/topologies';
import { buildTopology } from '../../topology/buildTopology';
import { rankServices } from '../rankServices';

const shop = traces(
  { web: 1000 },
  'web > catalog 900',
  'web > cart 200',
  'web > checkout 100',
  'checkout > cart 100',
  'cart > db 300',
);

function rank(input = {}) {
  const all = { observed: [shop], now: NOW, ...input };
  const { places, warnings } = rankServices({
    model: 'faultline',
    map: buildTopology(all),
    ...all,
  });
  return {
    order: places.map(place => place.service),
    warnings,
    ...Object.fromEntries(places.map(place => [place.service, place])),
  };
}

const incident = (service, days, rest = {}) => ({
  id: `${service}${days}`,
  service,
  at: daysAgo(days),
  type: 'latency',
  severity: 'critical',
  ...rest,
});
const deployment = (service, desiredReplicas, traits = {}) => ({
  service,
  desiredReplicas,
  traits: { probes: true, limits: true, disruptionBudget: true, ...traits },
});

describe('consequence', () => {
  it('is the share of traffic that fails, and so is all of it at the entry point', () => {
    const evidence = shop.edges.map(({ from, to }) =>
      drill(`${from} > ${to}`, false),
    );
    const { web, catalog, checkout, db } = rank({ evidence });
    expect(web).toMatchObject({ rank: 1, blastRadius: 1 });
    expect(catalog.blastRadius).toBe(0.9);
    expect(checkout.blastRadius).toBe(0.1);
    expect(db.blastRadius).toBeCloseTo(1 - 0.8 * 0.9);
  });

  it('adds up the traffic of separate entry points', () => {
    const { db } = rank({
      observed: [traces({ a: 100, b: 100 }, 'a > db', 'b > db')],
      evidence: [drill('a > db', false), drill('b > db', false)],
    });
    expect(db.blastRadius).toBe(1);
  });

  it('puts an untested edge between a soft and a hard one', () => {
    const behind = evidence => rank({ evidence }).catalog.blastRadius;
    expect(behind([drill('web > catalog', true)])).toBeLessThan(behind([]));
    expect(behind([drill('web > catalog', false)])).toBeGreaterThan(behind([]));
  });

  it('grows with a producer’s consumers, by the async weight', () => {
    const producer = (consumers, asyncWeight) =>
      rank({
        observed: [
          shop,
          traces({}, ...consumers.map(name => `${name} ~ checkout 0`)),
        ],
        settings: { asyncWeight },
      }).checkout.blastRadius;
    expect(producer(['a', 'b', 'c'], 0.5)).toBeGreaterThan(
      producer(['a'], 0.5),
    );
    expect(producer(['a'], 1)).toBeGreaterThan(producer(['a'], 0.5));
  });

  it('does not grow by going round a cycle', () => {
    const chain = ['web > a 500', 'a > b 500'];
    const inChain = rank({ observed: [traces({ web: 1000 }, ...chain)] });
    const inCycle = rank({
      observed: [traces({ web: 1000 }, ...chain, 'b > a 500')],
    });
    expect(inCycle.a.blastRadius).toBe(inChain.a.blastRadius);
  });

  it('comes from the catalog alone', () => {
    const dependsOn = ['resource:db'];
    const { order, db } = rank({
      observed: [],
      entities: [
        entity('Component', 'alone'),
        entity('Component', 'a-library', { type: 'library' }),
        entity('Component', 'jobs', { dependsOn }),
        entity('Component', 'site', { type: 'website', dependsOn }),
        entity('Resource', 'db'),
      ],
    });
    expect(order.slice(0, 2).sort()).toEqual(['db', 'site']);
    expect(order[4]).toBe('a-library');
    expect(db.breakdown[0].details).toEqual([
      'Not yet shown to survive without it: jobs and site.',
    ]);
  });
});

describe('likelihood', () => {
  const ofCart = input => rank(input).cart.fragility;

  it('follows incidents under any spelling, and fades with them', () => {
    const after = days => ofCart({ incidents: [incident('Cart-v2', days)] });
    expect(after(1)).toBeGreaterThan(after(60));
    expect(after(60)).toBeGreaterThan(after(270));
    expect(after(270)).toBeCloseTo(ofCart({}));
  });

  it('gains nothing from a burst, a missing volume or a future date', () => {
    const one = incident('cart', 1, { requestVolume: 10_000 });
    const expected = ofCart({ incidents: [one] });
    expect(ofCart({ incidents: [one, one, one] })).toBe(expected);
    expect(ofCart({ incidents: [incident('cart', 1)] })).toBe(expected);
    const future = rank({ incidents: [one, incident('cart', -30)] });
    expect(future.cart.fragility).toBe(expected);
    expect(future.warnings).toEqual([expect.stringContaining('future')]);
  });

  it('warns of incidents that match no service', () => {
    expect(rank({ incidents: [incident('ghost', 1)] }).warnings).toEqual([
      expect.stringContaining('ghost'),
    ]);
  });

  it('puts an unknown deployment between a sound and a weak one', () => {
    const weak = deployment('cart', 1, { probes: false });
    expect(ofCart({ deployments: [deployment('cart', 2)] })).toBeLessThan(
      ofCart({}),
    );
    expect(ofCart({ deployments: [weak] })).toBeGreaterThan(ofCart({}));
    expect(rank({ deployments: [weak] }).cart.reasoning).toContain(
      'one replica and no probes',
    );
  });

  it('ranks an unknown number of replicas as it ranks an unknown deployment', () => {
    const { cart } = rank({
      deployments: [
        { ...deployment('cart', 1), replicasUnknown: true, traits: {} },
      ],
    });
    const { risk, suggestedFault, confidence } = rank().cart;
    expect(cart).toMatchObject({ risk, suggestedFault, confidence });
    expect(cart.reasoning).toContain('how many replicas it runs is unknown');
  });
});

describe('learning from drills', () => {
  it('lowers a risk after a pass, less as the pass ages, and raises it after a failure', () => {
    const after = (held, days) =>
      rank({ evidence: [drill('web > catalog', held, { at: daysAgo(days) })] })
        .web.risk;
    expect(after(true, 1)).toBeLessThan(after(true, 60));
    expect(after(true, 60)).toBeLessThan(rank().web.risk);
    expect(after(true, 100)).toBe(rank().web.risk);
    expect(after(false, 1)).toBeGreaterThan(rank().web.risk);
  });

  it('suggests every target once, the busiest edge first, before any other fault', () => {
    const evidence = [];
    const suggested = [];
    for (let turn = 0; turn < 5; turn++) {
      const { web } = rank({ evidence, deployments: [deployment('web', 3)] });
      const { suggestedFault: faultType, suggestedDependency: dependency } =
        web;
      suggested.push(`${faultType} ${dependency ?? 'itself'}`);
      evidence.push(drill('web', turn > 0, { faultType, dependency }));
    }
    expect(suggested).toEqual([
      'partition catalog',
      'partition cart',
      'partition checkout',
      'pod-kill itself',
      'latency cart',
    ]);
  });

  it('does not suggest an edge that a drill on its dependency showed to be soft', () => {
    const after = (faultType, held) =>
      rank({
        evidence: [
          drill('catalog', held, {
            faultType,
            edges: [edgeTest('web > catalog', held)],
          }),
        ],
        deployments: [deployment('web', 3)],
      }).web;
    expect(after('pod-failure', true).suggestedDependency).toBe('cart');
    expect(after('pod-failure', true).risk).toBeLessThan(
      after('pod-failure', false).risk,
    );
    expect(after('latency', true).suggestedDependency).toBe('catalog');
  });

  it('speaks of a stale pass only until a later drill has run', () => {
    const stale = drill('db', true, { at: daysAgo(2), outdated: true });
    const after = (...evidence) =>
      JSON.stringify(rank({ evidence }).db.breakdown);
    expect(after(stale)).toContain('Its last pass is stale');
    expect(after(stale, drill('db', false))).toContain(
      'Recent drills show 0 of its 1 target holding',
    );
  });

  it('suggests a rerun where a failure is all that is left', () => {
    expect(rank({ evidence: [drill('db', false)] }).db).toMatchObject({
      suggestedFault: 'pod-kill',
      confidence: 'high',
    });
  });

  it('suggests the fault that incidents point to', () => {
    const { db } = rank({
      incidents: [1, 2].map(days => incident('db', days, { type: 'error' })),
      deployments: [deployment('db', 3)],
    });
    expect(db.suggestedFault).toBe('http-error');
  });
});
