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
    [
      'a scaffolder template',
      entity('Component', '"${{ values.name }}"'),
      'is a template',
    ],
    [
      'a template that is no YAML',
      `${entity('Component', 'b')}{%- if x %}\n`,
      'is a template',
    ],
    [
      'broken YAML',
      entity('Component', 'b', '{dependsOn: ['),
      'not valid YAML',
    ],
    [
      'a field of the wrong type',
      entity('Component', 'b', '{dependsOn: c}'),
      'entity b, cannot be read at spec.dependsOn',
    ],
    [
      'a misspelt kind',
      entity('Resorce', 'b'),
      'unknown kind Resorce. Write Resource',
    ],
    [
      'a misspelt apiVersion',
      entity('Component', 'b').replace('.io', '.oi'),
      'has no "apiVersion',
    ],
  ])('leaves out %s, and reads the rest', async (_, text, cause) => {
    write('a.yaml', entity('Component', 'a'));
    write('b.yaml', text);
    const { entities, warnings } = await readCatalogFiles([folder]);
    expect(entities.map(({ metadata }) => metadata.name)).toEqual(['a']);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect(
      (await readCatalogFiles([folder], [join(folder, 'b.*')])).warnings,
    ).toEqual([]);
  });

  it.each([
    ['{dependOn: [b]}', 'spec.dependOn is not read. Write spec.dependsOn'],
    ['{providesAPIs: [b]}', 'Write spec.providesApis'],
    ['{dependencies: [b]}', 'Write spec.dependsOn'],
    [
      '{}\nconsumesApis: [b]',
      ' consumesApis is not read. Write spec.consumesApis',
    ],
    ['{dependsOn: null}', 'spec.dependsOn is empty'],
    [
      '{dependsOn: {$yaml: "https://git.invalid/a"}}',
      'spec.dependsOn is left out',
    ],
  ])(
    'keeps an entity with the spec %s, and says what is not read',
    async (spec, words) => {
      const { entities, warnings } = await readCatalogFiles([
        write('a.yaml', entity('Component', 'a', spec)),
      ]);
      expect(entities).toHaveLength(1);
      expect(warnings).toEqual([expect.stringContaining(words)]);
    },
  );

  it('resolves placeholders that name local files', async () => {
    write('needs.json', '["b"]');
    write('owner.txt', 'team');
    const spec =
      '{dependsOn: {$json: ./needs.json}, owner: {$text: owner.txt}}';
    const { entities } = await readCatalogFiles([
      write('a.yaml', entity('Component', 'a', spec)),
    ]);
    expect(entities[0].spec).toEqual({ dependsOn: ['b'], owner: 'team' });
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
