import fc from 'fast-check';
import { text } from './markdown';
import { plain, plainLines } from './plain';

it('lets no character through that steers a terminal or reorders text', () => {
  const steering = fc.constantFrom(
    ...'\0\x07\b\x1b\r\n\x7f\x85\x9b\u2028\u202e\u2067',
  );
  const texts = fc
    .array(fc.oneof(steering, fc.string()))
    .map(parts => parts.join(''));
  fc.assert(
    fc.property(texts, value => {
      for (const written of [
        plain(value),
        text(value),
        plainLines(value).replaceAll('\n', ''),
      ])
        expect(written).toMatch(/^[ -~]*$/);
    }),
    { seed: 1 },
  );
  expect(plain('Käse 🧀 قهوة')).toBe('Käse 🧀 قهوة');
});
