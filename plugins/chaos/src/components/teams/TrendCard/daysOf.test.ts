import { daysOf } from './daysOf';

const daysFrom = (...recorded: string[]) =>
  daysOf({
    from: '2027-01-01',
    to: '2027-03-02',
    lines: recorded.map(day => ({
      scope: 'team',
      points: [{ day, services: 1, score: 0, openFindings: 0 }],
    })),
  });

it('has each day from the first of any line until today, and at least a week', () => {
  const days = daysFrom('2027-02-27', '2027-02-01');
  expect([days[0], days.length, days.at(-1)]).toEqual([
    '2027-02-01',
    30,
    '2027-03-02',
  ]);
  expect(daysFrom('2027-03-02')).toHaveLength(7);
});
