import { repoPath } from '@faultline/test-support';
import { ESLint } from 'eslint';

const eslint = new ESLint({ cwd: repoPath() });

it.each([
  ['plugins/chaos/src/a.tsx', '@faultline/core', 1],
  ['plugins/chaos/src/a.tsx', '@faultline/plugin-chaos-common', 0],
  ['packages/core/src/a.ts', '@faultline/connectors', 1],
  ['plugins/search-backend-module-chaos/src/a.ts', '@faultline/core', 1],
  ['packages/core/src/a.ts', 'node:fs/promises', 1],
  ['packages/core/src/a.test.ts', '@faultline/test-support', 0],
  [
    'plugins/chaos-backend-module-hook/src/a.ts',
    '@faultline/plugin-chaos-backend',
    1,
  ],
])('lint of %s importing %s has %i objections', async (file, name, count) => {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(
    `export * from '${name}';\n`,
    { filePath: repoPath(file) },
  );
  expect(fatalErrorCount).toBe(0);
  expect(
    messages.filter(
      ({ ruleId }) => ruleId === '@typescript-eslint/no-restricted-imports',
    ),
  ).toHaveLength(count);
});
