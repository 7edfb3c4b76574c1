import { RANKING_MODELS } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { daysAgo, entity, NOW, traces } from '../__testUtils__/topologies';
import { buildTopology } from '../topology/buildTopology';
import { rankServices } from './rankServices';

const name = fc.constantFrom('a', 'b', 'c', 'd', 'e');
const date = fc.integer({ min: -3, max: 40 }).map(days => daysAgo(days * 3));
const world = fc.record({
  entities: fc.array(
    fc
      .tuple(name, fc.array(name, { maxLength: 2 }))
      .map(([own, dependsOn]) => entity('Component', own, { dependsOn })),
  ),
  observed: fc
    .tuple(
      fc.dictionary(name, fc.nat(500)),
      fc.array(
        fc.tuple(name, fc.constantFrom('>', '>', '~'), name, fc.nat(500)),
      ),
    )
    .map(([roots, edges]) => [
      traces(roots, ...edges.map(edge => edge.join(' '))),
    ]),
  incidents: fc.array(
    fc.record({
      service: name,
      at: fc.oneof(date, fc.constant('9999-01-01T00:00:00Z')),
      type: fc.constantFrom('latency', 'error', 'constructor'),
      severity: fc.constantFrom('critical', 'low'),
      requestVolume: fc.option(fc.nat(), { nil: undefined }),
    }),
  ),
  evidence: fc.array(
    fc.record({
      service: name,
      dependency: fc.option(name, { nil: undefined, freq: 3 }),
      environment: fc.constantFrom('one', 'two'),
      faultType: fc.constantFrom('partition', 'pod-failure', 'latency'),
      allReplicas: fc.boolean(),
      hypothesisHeld: fc.boolean(),
      at: date,
    }),
    { maxLength: 40, size: 'max' },
  ),
});

function rank(model, input) {
  const evidence = input.evidence.map(drill => ({
    ...drill,
    edges:
      (drill.dependency && [
        {
          dependent: drill.service,
          dependency: drill.dependency,
          held: drill.hypothesisHeld,
        },
      ]) ||
      [],
  }));
  const map = buildTopology({ ...input, evidence, now: NOW });
  return rankServices({ ...input, model, map, now: NOW }).places;
}
const scoresOf = place => [
  place.risk,
  place.blastRadius,
  place.fragility,
  ...place.breakdown.map(factor => factor.value),
];
const holds = (...property) =>
  fc.assert(fc.property(...property), { seed: 7, numRuns: 200 });

describe.each(RANKING_MODELS)('the %s model', model => {
  it('keeps scores in range and places in order', () => {
    holds(world, input => {
      const places = rank(model, input);
      const risks = places.map(place => place.risk);
      const scores = places.flatMap(scoresOf);
      expect(scores.filter(score => !(score >= 0 && score <= 1))).toEqual([]);
      expect(risks).toEqual([...risks].sort((a, b) => b - a));
    });
  });

  it('gives self-calls no rank', () => {
    holds(world, name, (input, service) => {
      const seen = edges => ({
        ...input,
        observed: [...input.observed, traces({ [service]: 0 }, ...edges)],
      });
      expect(rank(model, seen([`${service} > ${service}-v2 9000`]))).toEqual(
        rank(model, seen([])),
      );
    });
  });
});

describe('the faultline model', () => {
  it('never improves a score when a pass becomes a failure', () => {
    holds(world, fc.nat(), (input, pick) => {
      const passes = input.evidence.filter(drill => drill.hypothesisHeld);
      const turned = passes[pick % passes.length];
      const evidence = input.evidence.map(drill =>
        drill === turned ? { ...drill, hypothesisHeld: false } : drill,
      );
      const after = rank('faultline', { ...input, evidence });
      for (const place of rank('faultline', input)) {
        const later = scoresOf(
          after.find(each => each.service === place.service),
        );
        expect(
          scoresOf(place).filter((score, at) => later[at] < score),
        ).toEqual([]);
      }
    });
  });

  it('ranks every service, and none as safe', () => {
    holds(world, input => {
      const places = rank('faultline', input);
      const { services } = buildTopology({ ...input, now: NOW }).topology;
      expect(places.filter(place => place.risk > 0)).toHaveLength(
        services.length,
      );
    });
  });

  it('does not depend on the order of its input', () => {
    holds(world, input => {
      const [seen] = input.observed;
      const observed = [{ ...seen, edges: [...seen.edges].reverse() }];
      const risks = places => places.map(place => [place.service, place.risk]);
      expect(risks(rank('faultline', { ...input, observed }))).toEqual(
        risks(rank('faultline', input)),
      );
    });
  });
});
