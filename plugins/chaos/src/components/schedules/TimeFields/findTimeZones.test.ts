import { findTimeZones } from './findTimeZones';

it.each([
  ['kolkata', 'Asia/Kolkata'],
  ['Calcutta', 'Asia/Kolkata'],
  ['Kyiv', 'Europe/Kyiv'],
  ['Kathmandu', 'Asia/Kathmandu'],
  ['ho chi', 'Asia/Ho_Chi_Minh'],
  ['São Paulo', 'America/Sao_Paulo'],
])('finds %s', (typed, zone) => expect(findTimeZones(typed)).toEqual([zone]));

it('offers only zones that can be used', () => {
  for (const timeZone of findTimeZones(''))
    expect(() => new Intl.DateTimeFormat('en', { timeZone })).not.toThrow();
});
