import { ConfigSchema, loadConfigSchema } from '@backstage/config-loader';
import { repoPath } from '@faultline/test-support';
import { globSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

const filesLike = (...patterns: string[]): string[] =>
  globSync(patterns, { cwd: repoPath() });
const read = (file: string): string => readFileSync(repoPath(file), 'utf8');

let schema: ConfigSchema;
beforeAll(async () => {
  // As `backstage-cli config:check --strict` loads it.
  schema = await loadConfigSchema({
    dependencies: [],
    packagePaths: filesLike('plugins/chaos-backend*/package.json').map(file =>
      repoPath(file),
    ),
    excludePackageDependencies: true,
    noUndeclaredProperties: true,
  });
});

/** An example may leave out keys that another page explains. */
function problemsOf(chaos: object): string[] {
  try {
    schema.process([{ context: 'example', data: { chaos } }]);
    return [];
  } catch (error) {
    return error.messages.filter(message => !message.includes('required'));
  }
}

/** Each key that a config.d.ts declares, with its path and whether it is secret. */
function keysOf(node, path = '', isSecret = false) {
  const deep = isSecret || node.deepVisibility === 'secret';
  const children = [
    node.items,
    node.additionalProperties,
    node.allOf,
    node.anyOf,
  ];
  return [
    ...Object.entries(node.properties ?? {}).flatMap(([name, child]) => [
      {
        name,
        path: `${path}.${name}`,
        isSecret:
          deep || [child.visibility, child.deepVisibility].includes('secret'),
      },
      ...keysOf(child, `${path}.${name}`, deep),
    ]),
    ...children
      .flat()
      .flatMap(child => (child ? keysOf(child, `${path}.*`, deep) : [])),
  ];
}
const declaredKeys = () =>
  schema.serialize().schemas.flatMap(({ value }) => keysOf(value));

it('accepts the configuration of the portal and of every example, and no unknown key', () => {
  const examples = filesLike('docs/**/*.md').flatMap(file =>
    [...read(file).matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text),
  );
  const sections = [read('app-config.yaml'), ...examples]
    .filter(text => /^chaos:/m.test(text))
    .map(text => parse(text).chaos);
  expect(sections.length).toBeGreaterThan(10);
  expect(sections.flatMap(problemsOf)).toEqual([]);
  expect(
    problemsOf({ environments: { a: { type: 'hosts', signal: {} } } }),
  ).toEqual([expect.stringContaining('additionalProperty=signal')]);
});

it('declares every key that the code names', () => {
  const named = filesLike(
    '{plugins/chaos-backend*,packages/connectors}/src/**/*.ts',
  )
    // That folder reads the Kubernetes plugin's configuration.
    .filter(file => !/\.test\.|__testUtils__|src\/backstage\//.test(file))
    .flatMap(file => [
      ...read(file).matchAll(
        /(?:\.get(?:Optional\w*|String\w*|Number|Boolean|Config\w*)\(|read\w+\((?:config|section),)\s*'([\w.]+)'/g,
      ),
    ])
    .map(([, key]) => key)
    .filter(key => !key.startsWith('app.') && key !== 'backend.baseUrl')
    .flatMap(key => key.split('.'));
  const declared = declaredKeys().map(({ name }) => name);
  expect(named.length).toBeGreaterThan(80);
  expect(named.filter(name => !declared.includes(name))).toEqual([]);
});

it('marks every credential as secret', () => {
  const credentials = declaredKeys().filter(({ name }) =>
    /^(token|password|apiKey|headers)$/.test(name),
  );
  expect(credentials.length).toBeGreaterThan(20);
  expect(credentials.filter(({ isSecret }) => !isSecret)).toEqual([]);
});
