import { parseYaml, parseYamlAside } from './yaml';

const LARGE = `first: true\r\n${Array.from(
  { length: 1000 },
  (_, at) => `item${at}: { at: ${at}, kind: topic }\r\n`,
).join('')}---\r\n---\r\nlast: { <<: { é: 1 } }\r\n`;

describe('parseYamlAside', () => {
  it('gives the documents that parseYaml does, and lets other work run meanwhile', async () => {
    let hasRun = false;
    setImmediate(() => (hasRun = true));
    const documents = await parseYamlAside('a.yaml', LARGE);
    expect(hasRun).toBe(true);
    expect(documents).toHaveLength(2);
    expect(documents).toEqual(parseYaml('a.yaml', LARGE));
  });

  it.each([
    ['is cut off', `${LARGE}list: [1,`, /or is cut off .* at line 1005/],
    [
      'repeats an anchor too often',
      `${LARGE}one: &one [1]\nmany: [${'*one,'.repeat(101)}]`,
      /repeats an anchor over 100 times. Write/,
    ],
    ['is not text', `${LARGE}\0`, /not UTF-8/],
  ])('refuses a large document that %s', async (_, text, cause) => {
    await expect(parseYamlAside('a.yaml', text)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(cause),
    });
  });
});
