import { createMockDirectory } from '@backstage/backend-test-utils';
import { NotModifiedError } from '@backstage/errors';
import { systemClock } from '@faultline/connectors';
import { symlinkSync } from 'node:fs';
import { locate } from './locate';
import { RepositoryFiles } from './RepositoryFiles';

const MANAGED = 'backstage.io/managed-by-location';
const ORIGIN = 'backstage.io/managed-by-origin-location';
const SOURCE = 'backstage.io/source-location';
const REPO = 'https://git.test/o/r/tree/main';

describe('an annotation', () => {
  it.each([
    ['./chaos', { [SOURCE]: `url:${REPO}/cart/` }, `${REPO}/cart/chaos`],
    ['a b#', { [SOURCE]: `url:${REPO}` }, `${REPO}/a%20b%23`],
    ['chaos\\a', { [MANAGED]: `url:${REPO}/c.yaml` }, `${REPO}/chaos/a`],
    ...['blob/main', '-/blob/main', 'src/branch/main'].map(
      (branch): [string, Record<string, string>, string] => [
        'chaos',
        {
          [SOURCE]: 'url:https://git.test/o/r',
          [MANAGED]: `url:https://git.test/o/r/${branch}/docs/c.yaml`,
        },
        `https://git.test/o/r/${branch}/chaos`,
      ],
    ),
    [`url:${REPO}/gate.yaml`, {}, `${REPO}/gate.yaml`],
    [
      'chaos',
      { [SOURCE]: 'url:https://git.test/_git/r?path=%2Fcart%2F' },
      'https://git.test/_git/r?path=%2Fcart%2Fchaos',
    ],
  ])('%s leads to its address', (value, annotations, url) => {
    expect(locate(value, annotations)).toEqual({ url });
  });

  const local = { [MANAGED]: 'file:/c/all.yaml', [ORIGIN]: 'file:/c/all.yaml' };
  it.each([
    ['a/../../b', local],
    ['/b', local],
    ['file:/b', local],
    [' ', local],
    ['b', { [SOURCE]: 'file:/c/' }],
    ['b', { ...local, [ORIGIN]: `url:${REPO}/c.yaml` }],
  ])('%j leads nowhere on the disk (%#)', (value, annotations) => {
    expect(() => locate(value, annotations)).toThrow(/own folder|has no/);
  });
});

it("asks GitLab for a file below a folder's address as a blob", async () => {
  const readUrl = jest.fn(async (url: string) => ({
    buffer: async () => Buffer.from(url),
  }));
  const files = new RepositoryFiles({ readUrl } as never, systemClock);
  expect(
    await files.file({ url: 'https://git.test/o/r/-/tree/main/gate.yaml' }),
  ).toBe('https://git.test/o/r/-/blob/main/gate.yaml');
});

describe('a folder', () => {
  const directory = createMockDirectory();
  const large = 'x'.repeat(200_000);
  const many = Array.from({ length: 51 }, (_, at) => [`${at}.yaml`, 'a']);

  it("on the disk is read only within the entity's own, and up to its limits", async () => {
    directory.setContent({
      'other.yaml': 'other',
      own: {
        chaos: { 'a.yaml': 'a', 'big.yml': large, 'README.md': '' },
        many: Object.fromEntries(many),
      },
    });
    const root = directory.resolve('own');
    symlinkSync(directory.resolve('other.yaml'), `${root}/chaos/link.yaml`);
    symlinkSync(directory.path, `${root}/up`);
    const files = new RepositoryFiles({} as never, systemClock);
    const read = (path: string) => files.folder({ root, path });
    expect(Object.fromEntries(await read('chaos'))).toEqual({
      'a.yaml': 'a',
      'big.yml': new Error('it is larger than 128 KB'),
      'link.yaml': new Error(
        "it is a link that leaves the entity's own folder",
      ),
    });
    await expect(read('up')).rejects.toThrow('leaves');
    await expect(read('many')).rejects.toThrow('more than 50 files');
    await expect(read('none')).rejects.toThrow(/^it was not found/);
  });

  it('in git is asked for once in 30 s, and never stands in for one that fails', async () => {
    let now = 0;
    const clock = { ...systemClock, now: () => now };
    const tree =
      (entries: string[][]) =>
      async (_, { filter }) => ({
        etag: 'one',
        files: async () =>
          entries
            .filter(([path, text]) => filter(path, { size: text.length }))
            .map(([path, text]) => ({
              path,
              content: async () => Buffer.from(text),
            })),
      });
    const readTree = jest
      .fn()
      .mockImplementationOnce(
        tree([
          ['a.yaml', '\uFEFFa'],
          ['b.yaml', large],
          ['deep/c.yaml', 'c'],
        ]),
      )
      .mockRejectedValueOnce(new NotModifiedError())
      .mockRejectedValueOnce(new Error('502 Bad Gateway'))
      .mockImplementationOnce(tree(many));
    const files = new RepositoryFiles({ readTree } as never, clock);
    const readAt = (seconds: number) => {
      now = seconds * 1000;
      return files.folder({ url: REPO });
    };
    const first = await readAt(0);
    expect(Object.fromEntries(first)).toEqual({
      'a.yaml': 'a',
      'b.yaml': new Error('it is larger than 128 KB'),
    });
    expect(await readAt(29)).toBe(first);
    expect(await readAt(31)).toBe(first);
    expect(readTree.mock.calls.map(([, { etag }]) => etag)).toEqual([
      undefined,
      'one',
    ]);
    await expect(readAt(62)).rejects.toThrow('502');
    await expect(readAt(68)).rejects.toThrow('more than 50 files');
  });
});
