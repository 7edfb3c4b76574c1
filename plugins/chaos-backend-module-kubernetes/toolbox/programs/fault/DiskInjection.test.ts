import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DiskInjection } from './DiskInjection';

describe('DiskInjection', () => {
  let folder: string;
  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), 'faultline-'));
  });
  afterEach(() => rm(folder, { recursive: true }));

  it.each([
    ['that has no name on a volume of its own', false, []],
    ["that the kubelet can count on the node's disk", true, ['fill']],
  ])('writes a file %s, and removes it', async (_case, onNodeDisk, names) => {
    const injection = new DiskInjection(
      join(folder, 'fill'),
      { megabytes: 2, onNodeDisk },
      0,
    );
    await injection.start(0, new AbortController().signal);
    expect((await injection.prove()).evidence).toContain('A file of 2 MiB');
    expect(await readdir(folder)).toEqual(names);
    await injection.stop();
    expect(await readdir(folder)).toEqual([]);
  });

  it("writes nothing if the node's disk would run low", async () => {
    // With an aborted signal, even a broken guard would write nothing.
    const injection = new DiskInjection(join(folder, 'fill'), {
      megabytes: 2 ** 40,
      onNodeDisk: true,
    });
    await expect(injection.start(0, AbortSignal.abort())).rejects.toThrow(
      "of the node's disk free",
    );
    expect(await readdir(folder)).toEqual([]);
  });
});
