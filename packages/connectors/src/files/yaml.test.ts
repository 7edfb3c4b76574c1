import { parseYaml } from './yaml';

const PADDING = 'x'.repeat(30_000);

describe('parseYaml', () => {
  it('gives the documents that hold anything', () => {
    expect(
      parseYaml(
        'a.yaml',
        'first: true\r\n---\r\n---\r\nlast: { <<: { é: 1 } }\r\n',
      ),
    ).toEqual([{ first: true }, { last: { é: 1 } }]);
  });

  it('reads long YAML that begins like JSON', () => {
    expect(parseYaml('a.yaml', `{"a": ${PADDING}, b: 1}`)).toEqual([
      { a: PADDING, b: 1 },
    ]);
  });

  it.each([
    ['is cut off', 'a: 1\nlist: [1,', /or is cut off .* at line 2/],
    [
      'repeats an anchor too often',
      `one: &one [1]\nmany: [${'*one,'.repeat(101)}]`,
      /repeats an anchor over 100 times. Write/,
    ],
  ])('refuses a document that %s', (_, text, cause) => {
    expect(() => parseYaml('a.yaml', text)).toThrow(cause);
  });
});
