import fc from 'fast-check';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { CATALOG, tallyStandings } from './tallyStandings';
import { lastDays, TrendStore } from './TrendStore';

it('counts each service and finding once in every group above it, whatever the hierarchy', () => {
  const GROUPS = ['a', 'b', 'c', 'd'];
  const group = fc.constantFrom(...GROUPS);
  const owner = fc.option(group, { nil: undefined });
  fc.assert(
    fc.property(
      fc.array(fc.record({ owner, score: fc.nat(100) }), { minLength: 1 }),
      fc.array(fc.array(owner, { minLength: 1, maxLength: 3 })),
      fc.dictionary(group, fc.array(group, { maxLength: 2 })),
      (services, findings, parents) => {
        const isIn = (scope, each, depth = GROUPS.length) =>
          scope === CATALOG ||
          scope === each ||
          (depth > 0 &&
            !!parents[each]?.some(up => isIn(scope, up, depth - 1)));
        const tallies = tallyStandings({
          services,
          findings,
          parents: new Map(Object.entries(parents)),
        });
        for (const scope of [CATALOG, ...GROUPS]) {
          const own = services.filter(each => isIn(scope, each.owner));
          expect(
            tallies.get(scope) ?? { services: 0, scoreSum: 0, openFindings: 0 },
          ).toEqual({
            services: own.length,
            scoreSum: own.reduce((sum, { score }) => sum + score, 0),
            openFindings: findings.filter(owners =>
              owners.some(each => isIn(scope, each)),
            ).length,
          });
        }
      },
    ),
    { seed: 1 },
  );
});

describeDatabases('daily standings', open => {
  const reading = (scoreSum, ...scopes) =>
    new Map(
      scopes.map(scope => [scope, { services: 2, scoreSum, openFindings: 1 }]),
    );
  const ALL = { from: '2000', to: '3000' };

  it("keep a day's latest reading whoever saves last, no day between, and nothing too old", async () => {
    const store = new TrendStore(await open());
    const save = (time, tallies) => store.save(tallies, Date.parse(time));
    const scores = async (scope, span = ALL) =>
      (await store.points(scope, span)).map(({ day, score }) => [day, score]);
    const many = Array.from({ length: 900 }, (_, index) => `team-${index}`);

    await save('2027-03-01T08:00Z', reading(20, 'a', 'disbanded'));
    await Promise.all([
      save('2027-03-01T23:59Z', reading(101, 'a', ...many)),
      save('2027-03-01T12:00Z', reading(60, ...many, 'a')),
    ]);
    await save('2027-03-01T09:00Z', reading(40, 'a', 'disbanded'));
    await save('2027-03-04T00:00Z', reading(200, 'a'));
    expect(await scores('a')).toEqual([
      ['2027-03-01', 51],
      ['2027-03-04', 100],
    ]);
    expect(await scores('disbanded')).toEqual([]);
    expect(
      await scores('a', lastDays(3, Date.parse('2027-03-04'))),
    ).toHaveLength(1);

    await save('2028-04-04T00:00Z', reading(0, 'b'));
    expect(await scores('a')).toEqual([['2027-03-04', 100]]);
  });
});
