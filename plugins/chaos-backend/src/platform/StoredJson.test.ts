import { z } from 'zod';
import { StoredJson } from './StoredJson';

const first = new StoredJson(z.object({ seconds: z.number() }));
const second = new StoredJson(z.object({ ms: z.number() }), [
  ({ seconds }) => ({ ms: seconds * 1000 }),
]);

it('upgrades a value of an earlier version or of none, and only once', () => {
  const texts = [
    '{"seconds":2}',
    first.write({ seconds: 2 }),
    second.write({ ms: 2000 }),
  ];
  expect(texts.map(text => second.read(text))).toEqual(
    Array(3).fill({ ms: 2000 }),
  );
});

it('refuses a value of a later version, which it would misread', () => {
  expect(() => first.read(second.write({ ms: 1 }))).toThrow(
    'Upgrade this backend',
  );
});
