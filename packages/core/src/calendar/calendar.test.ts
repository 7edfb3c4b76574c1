import { WEEKDAYS } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { plannedSkip } from './plannedSkip';
import { slotsAfter } from './slotsAfter';
import { intervalsDuring, intervalsOf } from './intervalsOf';

const cron = (expression, timeZone = 'UTC') => ({
  recurrence: { kind: 'cron', expression } as const,
  timeZone,
});
const short = instant => new Date(instant).toISOString().slice(0, 16);
const slots = (timing, after, count) =>
  slotsAfter(timing, Date.parse(after), { count }).map(short);

it.each([
  [
    'Europe/Berlin',
    '2027-03-27',
    ['03-27T01:30', '03-28T01:30', '03-29T00:30'],
  ],
  [
    'Europe/Berlin',
    '2027-10-30',
    ['10-30T00:30', '10-31T00:30', '11-01T01:30'],
  ],
  [
    'Australia/Sydney',
    '2027-04-02',
    ['04-02T15:30', '04-03T15:30', '04-04T16:30'],
  ],
  [
    'Australia/Sydney',
    '2027-10-01',
    ['10-01T16:30', '10-02T16:30', '10-03T15:30'],
  ],
])(
  '02:30 comes once a day in %s after %s, in both forms',
  (timeZone, after, utc) => {
    const expected = utc.map(time => `2027-${time}`);
    expect(slots(cron('30 2 * * *', timeZone), after, 3)).toEqual(expected);
    expect(
      slots(
        {
          recurrence: { kind: 'weekly', days: WEEKDAYS, time: '02:30' },
          timeZone,
        },
        after,
        3,
      ),
    ).toEqual(expected);
  },
);

it.each([
  ['0 9 * * MON-FRI', ['2027-01-01T09:00', '2027-01-04T09:00']],
  ['0 9 * * 7', ['2027-01-03T09:00', '2027-01-10T09:00']],
  ['0 9 5 * sun', ['2027-01-03T09:00', '2027-01-05T09:00']],
  ['*/20  0 1 jan *', ['2027-01-01T00:20', '2027-01-01T00:40']],
  ['0 0 29 2 *', ['2028-02-29T00:00', '2032-02-29T00:00']],
  ['@monthly', ['2027-02-01T00:00', '2027-03-01T00:00']],
  ['0 0 30 2 *', []],
])('reads %s as cron does', (expression, expected) => {
  expect(slots(cron(expression), '2027-01-01', 2)).toEqual(expected);
});

it.each(['', '* * * * * *', '61 * * * *', 'every day at nine ok'])(
  'refuses "%s"',
  expression => {
    expect(() => slots(cron(expression), '2027-01-01', 1)).toThrow();
  },
);

it('gives the same slots one by one as at once, and no local time twice', () => {
  const changes = [
    ['Europe/Berlin', '2027-03-28T01:00Z'],
    ['Europe/Berlin', '2027-10-31T01:00Z'],
    ['Australia/Sydney', '2027-04-03T16:00Z'],
    ['Australia/Sydney', '2027-10-02T16:00Z'],
    ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
    ['America/Santiago', '2027-09-05T04:00Z'],
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...changes),
      fc.constantFrom('0', '*/30', '10,45'),
      fc.constantFrom('*', '0-3', '2', '23'),
      fc.integer({ min: 0, max: 300 }),
      ([zone, change], minute, hour, minutesBefore) => {
        const timing = cron(`${minute} ${hour} * * *`, zone);
        const after = Date.parse(change) - minutesBefore * 60_000;
        const all = slotsAfter(timing, after, { count: 12 });
        expect(
          [after, ...all.slice(0, -1)].map(
            from => slotsAfter(timing, from, { count: 1 })[0],
          ),
        ).toEqual(all);
        expect(
          new Set(
            all.map(slot =>
              DateTime.fromMillis(slot, { zone }).toFormat('MM-dd HH:mm'),
            ),
          ).size,
        ).toBe(12);
      },
    ),
    { seed: 8, numRuns: 40 },
  );
});

const NIGHT = {
  kind: 'weekly' as const,
  days: ['sat' as const],
  from: '22:00',
  to: '06:00',
  timeZone: 'Europe/Berlin',
};

it('keeps a window over midnight at its local times on the night of a clock change', () => {
  const sunday = Date.parse('2027-10-31T03:00Z');
  expect(
    intervalsOf(NIGHT, { start: sunday, end: sunday + 1 }).map(
      ({ start, end }) => [short(start), short(end)],
    ),
  ).toEqual([['2027-10-30T20:00', '2027-10-31T05:00']]);
});

it.each([
  [{ kind: 'organisation' }, '19:59', 'blackout'],
  [{ kind: 'organisation' }, '19:55', undefined],
  [{ kind: 'environment', environment: 'test' }, '21:00', 'blackout'],
  [{ kind: 'environment', environment: 'other' }, '21:00', undefined],
  [{ kind: 'team', owner: 'b' }, '21:00', 'blackout'],
  [{ kind: 'team', owner: 'c' }, '21:00', undefined],
] as const)(
  'a blackout of %j and a five-minute drill at %s give %s',
  (scope, time, kind) => {
    const start = Date.parse(`2027-10-30T${time}Z`);
    const skip = plannedSkip(
      { timeZone: 'UTC' },
      [{ scope, window: NIGHT, reason: 'Batch' }],
      { environment: 'test', teams: ['a', 'b'] },
      { start, end: start + 300_000 },
    );
    expect(skip?.kind).toBe(kind);
  },
);

it('gives the same spans from a period worked out once, across a clock change', () => {
  const start = Date.parse('2027-03-20T00:00:00Z');
  const minutes = (max: number) => fc.nat(max).map(count => count * 60_000);
  const time = fc.constantFrom('00:00', '02:30', '03:00', '23:30');
  const windows = fc.record({
    kind: fc.constant('weekly' as const),
    days: fc.subarray([...WEEKDAYS], { minLength: 1 }),
    from: time,
    to: time,
    timeZone: fc.constantFrom('Europe/Berlin', 'Pacific/Chatham', 'UTC'),
  });
  const spans = fc
    .tuple(minutes(20 * 1440), minutes(3000))
    .map(([at, length]) => ({
      start: start + at,
      end: start + at + length + 1,
    }));
  fc.assert(
    fc.property(windows, fc.array(spans), (window, questions) => {
      const spansIn = intervalsDuring({ start, end: start + 17 * 86_400_000 });
      for (const span of questions)
        expect(spansIn(window, span)).toEqual(intervalsOf(window, span));
    }),
    { seed: 7 },
  );
});
