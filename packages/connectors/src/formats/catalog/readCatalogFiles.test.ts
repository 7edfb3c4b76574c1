import { describeWith, sharedPath } from '@faultline/test-support';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCatalogFiles } from './readCatalogFiles';

const entity = (kind: string, name: string, spec = '{}') =>
  `apiVersion: backstage.io/v1alpha1\nkind: ${kind}\nmetadata: {name: ${name}}\nspec: ${spec}\n`;

describe('readCatalogFiles', () => {
  let folder: string;
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'catalog-'));
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('follows local Locations once, and says which it could not', async () => {
    write(
      'a.yaml',
      `${entity('Component', 'a')}---\n---\n${entity('Resource', 'b')}`,
    );
    write('chart.yaml', 'apiVersion: v1\n{{ not: yaml');
    const index = write(
      'all.yaml',
      entity(
        'Location',
        'all',
        '{targets: ["./*.yaml", "https://git.invalid/c.yaml"]}',
      ),
    );
    for (const path of [index, folder]) {
      const { entities, warnings } = await readCatalogFiles([path]);
      expect(entities.map(({ metadata }) => metadata.name)).toEqual(['a', 'b']);
      expect(warnings).toEqual([expect.stringContaining('git.invalid')]);
    }
  });

  it.each([
    ['name: x', 'holds no entity'],
    [entity('Component', 'a', '{dependsOn: b}'), 'at spec.dependsOn'],
    [entity('Component', 'a', '{dependsOn: ['), 'not valid YAML'],
  ])('refuses %j with its cause', async (text, cause) => {
    await expect(readCatalogFiles([write('a.yaml', text)])).rejects.toThrow(
      cause,
    );
  });
});

describeWith({ shared: true }, 'the public catalogs', () => {
  it.each([
    ['backstage-examples', 54],
    ['enterprise', 215],
    ['tanzu-demos', 18],
  ])('%s has %d entities', async (name, count) => {
    expect(
      (await readCatalogFiles([sharedPath('data/catalog', name)])).entities,
    ).toHaveLength(count);
  });
});
