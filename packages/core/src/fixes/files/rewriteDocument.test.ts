import { diffChars } from 'diff';
import fc from 'fast-check';
import lodash from 'lodash';
import { Document, parseAllDocuments, visit } from 'yaml';
import { pathsIn } from '../../__testUtils__/manifests';
import { rewriteDocument, valuesIn } from './rewriteDocument';

const key = fc.constantFrom('a', 'b', 'name', 'app.io/part', 'x y');
const scalar = fc.constantFrom(
  0,
  17,
  true,
  'text',
  'a: b',
  '# no',
  'ü€',
  'one\ntwo\n',
  '',
);
const { map } = fc.letrec(tie => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    tie('map'),
    fc.array(tie('value'), { maxLength: 3 }),
  ),
  map: fc.dictionary(key, tie('value'), {
    minKeys: 1,
    maxKeys: 3,
    noNullPrototype: true,
  }),
}));
const layout = fc.record({
  indent: fc.constantFrom(2, 3, 4),
  indentSeq: fc.boolean(),
  newline: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\ufeff'),
  lastBreak: fc.boolean(),
  quirks: fc.infiniteStream(fc.nat(9)),
});

function textOf(values, { newline, mark, lastBreak, quirks, ...style }) {
  const documents = values.map(value => {
    const document = new Document(value, { aliasDuplicateObjects: false });
    visit(document, {
      Node(role, node) {
        const quirk = quirks.next().value;
        if (role === 'key')
          Object.assign(
            node,
            [{ commentBefore: ' above' }, { spaceBefore: true }][quirk],
          );
        else if ('items' in node) node.flow = quirk === 0;
        else if (quirk < 3) node.comment = ' beside';
      },
    });
    return document.toString(style);
  });
  const text = documents.join('---\n') + (lastBreak ? '' : '# end');
  return mark + text.replaceAll('\n', newline);
}

it('makes any addition or change of a number, and keeps every other byte', () => {
  fc.assert(
    fc.property(
      fc.array(map, { minLength: 1, maxLength: 3 }),
      layout,
      map,
      fc.nat(),
      fc.nat(),
      (given, style, added, place, position) => {
        const text = textOf(given, style);
        const values = valuesIn(text);
        fc.pre(lodash.isEqual(values, given));
        const paths = pathsIn(values).filter(
          path => typeof lodash.get(values, path) !== 'string',
        );
        const path = paths[place % paths.length];
        const old = path.length > 0 ? lodash.get(values, path) : values;
        // No manifest has a list right within a list.
        fc.pre(!Array.isArray(old) || !/^\d/.test(path.at(-1)));
        if (old === values) values.push(added);
        else if (Array.isArray(old))
          old.splice(position % (old.length + 1), 0, added);
        else if (lodash.isObject(old)) old.added = position % 2 ? added : 5;
        else lodash.set(values, path, 999);
        const index = Number(path[0] ?? given.length);

        const after = rewriteDocument(text, index, values[index]);
        expect(
          parseAllDocuments(after.replace('\ufeff', '')).map(each =>
            each.toJS(),
          ),
        ).toEqual(values);
        expect(after.startsWith(style.mark)).toBe(true);
        expect(after.replaceAll(style.newline, '')).not.toMatch(/[\r\n]/);
        const removed = diffChars(text, after)
          .filter(part => part.removed)
          .map(part => part.value)
          .join('');
        expect(removed.trim()).toMatch(
          lodash.isObject(old) ? /^(\[?\]?)$/ : new RegExp(`^${old}$`),
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it.each([
  [
    'a:\n    b: 1\nlist: [] # none\n',
    { list: [{ c: { d: 1 } }] },
    'a:\n    b: 1\nlist: # none\n    - c:\n          d: 1\n',
  ],
  ['a:\n- 1\nb:\n', { b: [2] }, 'a:\n- 1\nb:\n- 2\n'],
  ['a: # why\nb: 1', { a: 2, c: 'on' }, 'a: 2 # why\nb: 1\nc: "on"'],
  ['a: "1"\n', { a: 2 }, 'a: 2\n'],
  ['a: &n 1\nb: *n\n', { b: 2 }, 'a: &n 1\nb: 2\n'],
  ['a: &n 1\nb: *n\n', { a: 2 }, undefined],
  [
    'a: &m\n  x: 1\nb:\n  <<: *m\n',
    { b: { x: 2 } },
    'a: &m\n  x: 1\nb:\n  <<: *m\n  x: 2\n',
  ],
  ['# nothing yet', { a: 1 }, '# nothing yet\na: 1\n'],
  ['---\n', { a: 1 }, '---\na: 1\n'],
  [
    'a: |-\r\n  x: 1\r\n\r\n  y: 1\r\n',
    { a: 'x: 2\n\ny: 1' },
    'a: |-\r\n  x: 2\r\n\r\n  y: 1\r\n',
  ],
])('rewrites %j with %j', (text, changes, expected) => {
  expect(
    rewriteDocument(text, 0, { ...Object(valuesIn(text)[0]), ...changes }),
  ).toBe(expected);
});
