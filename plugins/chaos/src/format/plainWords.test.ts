import { Settings } from 'luxon';
import { t } from '../__testUtils__/english';
import { formatTime } from './formatTime';
import { inPlainWords } from './inPlainWords';
import { withFieldLabels } from './withFieldLabels';

beforeAll(() => {
  Settings.defaultZone = 'Asia/Kolkata';
  Settings.now = () => Date.UTC(2027, 2, 1);
});

it.each([
  ['user:default/guest paused it.', 'guest paused it.'],
  ['It belongs to group:shop/team-a.b.', 'It belongs to shop/team-a.b.'],
  ['Stopped at 2027-03-01T09:00:00.000Z.', 'Stopped at Mon 1 Mar, 14:30.'],
  [
    'Set faultline/owner=group:default/a.',
    'Set faultline/owner=group:default/a.',
  ],
  ['Since 2027-13-45T09:00:00Z.', 'Since 2027-13-45T09:00:00Z.'],
])('puts "%s" in plain words', (sentence, plain) => {
  expect(inPlainWords(sentence)).toBe(plain);
});

it('tells slots apart that are a year from each other', () => {
  expect(
    ['2027-06-01T10:00Z', '2028-06-01T10:00Z'].map(at =>
      formatTime(at, { zone: 'UTC' }),
    ),
  ).toEqual(['Tue 1 Jun, 10:00', 'Thu 1 Jun 2028, 10:00']);
});

it('names fields by their labels, and leaves keys of the configuration alone', () => {
  expect(
    withFieldLabels(
      t,
      'name: must not be empty; recurrence.days: needs a day. chaos.traces: no',
    ),
  ).toBe('Name: must not be empty; Days: needs a day. chaos.traces: no');
});
