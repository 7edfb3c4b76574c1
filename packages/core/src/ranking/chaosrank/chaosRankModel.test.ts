import fc from 'fast-check';
import { daysAgo, entity, NOW, traces } from '../../__testUtils__/topologies';
import { buildTopology } from '../../topology/buildTopology';
import { rankServices } from '../rankServices';
import { kendallTau } from './kendallTau';

const chain = traces({}, 'a > b', 'b > c', 'c > d', 'a > rare 9');

function rank({ incidents = [], settings = {}, ...input } = {}) {
  const map = buildTopology({ observed: [chain], ...input });
  const { places, warnings } = rankServices({
    model: 'chaosrank',
    map,
    now: NOW,
    incidents,
    settings,
  });
  return {
    places,
    warnings,
    ...Object.fromEntries(places.map(place => [place.service, place])),
  };
}

const incidentsOf = (service, types, daysApart = 1) =>
  types.map((type, at) => ({
    service,
    type,
    severity: 'high',
    at: daysAgo(1 + at * daysApart),
  }));

describe('the chaosrank model', () => {
  it('leaves out what is on no frequent edge, and says so', () => {
    const { places, warnings } = rank();
    expect(places.map(place => place.service)).toEqual(['d', 'c', 'b', 'a']);
    expect(places.map(place => place.fragility)).toEqual([0.5, 0.5, 0.5, 0.5]);
    expect(warnings).toEqual([expect.stringContaining('leaves out 1 service')]);
  });

  it('runs async edges from producer to consumer, and reads the catalog', () => {
    const { consumer, db, producer } = rank({
      observed: [traces({}, 'consumer ~ producer 0')],
      entities: [
        entity('Component', 'producer', { dependsOn: ['resource:db'] }),
      ],
    });
    expect(producer.blastRadius).toBe(0);
    expect(consumer.blastRadius).toBeGreaterThan(0.5);
    expect(db.blastRadius).toBe(1);
  });

  it('keeps an async edge whose consumer also calls the producer', () => {
    const { a } = rank({ observed: [chain, traces({}, 'a ~ b 0')] });
    expect(a.blastRadius).toBeGreaterThan(rank().a.blastRadius);
  });

  it('counts a burst of one type once', () => {
    const minutes = 1 / 1440;
    const ofA = minutesApart =>
      rank({
        incidents: [
          ...incidentsOf('a', ['error', 'error'], minutesApart * minutes),
          ...incidentsOf('b', ['error']),
        ],
      }).a.fragility;
    expect(ofA(3.4)).toBeCloseTo(2 / 3, 3);
    expect(ofA(3.5)).toBeGreaterThan(0.74);
  });

  it.each([
    [[], 'pod-failure', 'low'],
    [['timeout'], 'connection-timeout', 'low'],
    [['error', 'error'], 'http-error', 'medium'],
    [['error', 'error', 'crash'], 'http-error', 'low'],
    [['latency', 'latency', 'latency', 'error', 'crash'], 'latency', 'medium'],
    [['crash', 'crash', 'crash', 'crash', 'error'], 'pod-failure', 'high'],
  ])('suggests for %j: %s, %s', (types, suggestedFault, confidence) => {
    expect(rank({ incidents: incidentsOf('b', types) }).b).toMatchObject({
      suggestedFault,
      confidence,
    });
  });

  it('warns only when its two signals disagree', () => {
    const warningsWith = service =>
      rank({ incidents: incidentsOf(service, ['error']) }).warnings.join();
    expect(warningsWith('a')).toContain('Kendall');
    expect(warningsWith('d')).not.toContain('Kendall');
  });

  it('takes a weight of 0, and refuses weights that do not add up', () => {
    const { b } = rank({ settings: { alpha: 1, beta: 0 } });
    expect(b.risk).toBe(b.blastRadius);
    expect(() => rank({ settings: { alpha: 0.7, beta: 0.7 } })).toThrow(
      'alpha and beta',
    );
    expect(() => rank({ settings: { asyncWeight: 0 } })).toThrow('asyncWeight');
  });
});

it('computes Kendall’s τ as comparing every pair does', () => {
  const pairs = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 30 });
  fc.assert(
    fc.property(pairs, list => {
      const product = (left, right) =>
        list
          .flatMap(a =>
            list.map(
              b =>
                Math.sign(a[left] - b[left]) * Math.sign(a[right] - b[right]),
            ),
          )
          .reduce((total, sign) => total + sign, 0);
      const expected = product(0, 1) / Math.sqrt(product(0, 0) * product(1, 1));
      expect(kendallTau(list).toFixed(9)).toBe(expected.toFixed(9));
    }),
    { seed: 3 },
  );
});
