import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { addToYaml } from './addToYaml';

it.each([
  ['', 'a:\n  b: 1\n'],
  ['# Mine', '# Mine\n\na:\n  b: 1\n'],
  ['a: # later\nc:   2\n', 'a: # later\n  b: 1\nc:   2\n'],
  [
    'a:\n    x: |\n      text\n\n# About c\nc: "2"\n',
    'a:\n    x: |\n      text\n    b: 1\n\n# About c\nc: "2"\n',
  ],
  ['a: { x: 2 } # flow\n', 'a: { x: 2, b: 1 } # flow\n'],
  ['a: {}\nc:\n      d:   "2"\n', 'a: {b: 1}\nc:\n      d:   "2"\n'],
  ['{\n    "c": 2 # two\n}\n', '{\n    "c": 2, a: { b: 1 } # two\n}\n'],
])('adds a key to %j', (before, after) => {
  expect(addToYaml(before, ['a', 'b'], 1)).toBe(after);
});

it('adds to a list in flow style', () => {
  expect(addToYaml('a:   [x]\n', ['a'], ['y', { z: 1 }])).toBe(
    'a:   [x, y, { z: 1 }]\n',
  );
});

it('adds to a list, and keeps every line of any document in block style', () => {
  const key = fc.constantFrom('x', 'y', 'z');
  const leaf = fc.oneof(fc.string(), fc.constant('two\nlines'), fc.nat());
  const value = fc.oneof(
    leaf,
    fc.dictionary(key, fc.array(leaf, { minLength: 1 }), { minKeys: 1 }),
  );
  const list = fc.array(value, { minLength: 1 });
  fc.assert(
    fc.property(
      list,
      list,
      value,
      fc.boolean(),
      (old, added, other, indentSeq) => {
        const before = `# Top\n${stringify(
          { a: { list: old, other } },
          { indentSeq, indent: 4 },
        )}# End\n`;
        const after = addToYaml(before, ['a', 'list'], added);
        expect(parse(after)).toEqual({
          a: { list: [...old, ...added], other },
        });
        const left = before.split('\n');
        for (const line of after.split('\n'))
          if (line === left[0]) left.shift();
        expect(left).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});
